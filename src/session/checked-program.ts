import {
  type Leftover,
  type Program,
  SHELL_SETTINGS,
  screenLeftovers,
  settingLeftovers,
} from "../checks/index.js";
import { firstSettings } from "../pty/index.js";
import type { SessionState } from "./state.js";
import type { Transport } from "./transport.js";

/** A session's program, as the checks see it. */
export function checkedProgram(state: SessionState, transport: Transport): Program {
  const { ending, failures } = state;
  return {
    exit: () => transport.peekExit(),
    exitWasRead: () => ending.wasRead,
    answersForTerminal: () => transport.ownsTerminal && !ending.terminalWasJudged,
    signalsSent: () => ending.signalsSent,
    unseenFailure: () => failures.unseenOfApp() ?? transport.pendingFailure?.(),
    hasUnreadKeys: async () => !state.closed && transport.hasUnreadKeys(),
    settingsLeftOff() {
      // Node leaves raw mode by itself when a process exits.
      if (!state.command && state.live.exit) return [];
      const settings = transport.settingsLeft() ?? [];
      return SHELL_SETTINGS.map((name) => `-${name}`).filter((word) => settings.includes(word));
    },
    stderr: () => state.pipedStderr(),
    deadline: () => state.deadline,
  };
}

/** All that a program which has ended did not put back. The caller is then the judge of that. */
export async function takeLeftovers(
  state: SessionState,
  transport: Transport,
): Promise<Leftover[]> {
  const onScreen = screenLeftovers(state.emulator);
  const left = transport.settingsLeft();
  const first = state.command ? left && (await firstSettings()) : [];
  state.ending.terminalWasJudged = true;
  if (left && first)
    return [...onScreen, ...settingLeftovers(left.filter((word) => !first.includes(word)))];
  state.warn("The terminal's settings were not checked: that takes Linux, and stty.");
  return onScreen;
}
