import { setTimeout as pause } from "node:timers/promises";
import { checkSize, type Screen } from "../../model/index.js";
import type { CallSite } from "../../session/index.js";
import type { StepAction } from "../../steps/step.js";
import { inputStep } from "../../steps/verbs/input.js";
import type { Script } from "../parse-script.js";
import { DemoRunner } from "../script-runner.js";
import type { Command, Tape } from "./read-tape.js";
import { sizeOf } from "./settings.js";
import { refuse } from "./words.js";

/** Each without the user's configuration or history, and with the prompt that `Wait` looks for. */
const SHELLS = {
  bash: {
    command: ["bash", "--noprofile", "--norc"],
    environment: { PS1: "\\[\\e[34m\\]> \\[\\e[m\\]", PROMPT_COMMAND: undefined, HISTFILE: "" },
  },
  zsh: { command: ["zsh", "--no-rcs"], environment: { PS1: "%F{blue}> %f", HISTFILE: "" } },
  fish: {
    command: [
      ...["fish", "--no-config", "--private", "--init-command"],
      "set fish_greeting; function fish_prompt; printf '\\e[34m> \\e[m'; end",
    ],
    environment: {},
  },
};

function actionOf(command: Command, playbackSpeed: number): StepAction {
  switch (command.type) {
    case "type":
    case "paste":
      return inputStep({ type: command.type, text: command.text });
    case "press":
      return inputStep({ type: "press", keys: command.keys });
    case "sleep":
      return { kind: "sleep", milliseconds: Math.round(command.milliseconds / playbackSpeed) };
    case "wait":
      // The frame after it is taken at the next key or pause.
      return { kind: "sleep", milliseconds: 0 };
    case "screenshot":
      return { kind: "marker", label: command.path };
    default:
      return { kind: command.type };
  }
}

function textFor(scope: "line" | "screen", screen: Screen, cursorRow: number): string {
  return scope === "line" ? (screen.lines[cursorRow] ?? "") : screen.text;
}

/** A tape as a demo. Its keys and pauses move the demo's clock, and its pauses are also real. */
export function scriptOf({ path, settings, environment, commands }: Tape): Script {
  const start = { position: { file: path, line: 1, column: 1 } };
  if (commands.length === 0) refuse(start, "the tape does nothing");
  const { columns, rows } = sizeOf(settings);
  try {
    checkSize(columns, rows);
  } catch {
    refuse(
      start,
      `its Width, Height, Padding and FontSize give a screen of ${columns}x${rows} cells`,
    );
  }
  const { playbackSpeed, theme } = settings;
  const steps = commands.map((command) => {
    const { position, source } = command;
    return { action: actionOf(command, playbackSpeed), position, source };
  });
  const commandOf = new Map(steps.map(({ action }, index) => [action, commands[index]]));

  class TapeRunner extends DemoRunner {
    protected override async perform(action: StepAction, site: CallSite): Promise<void> {
      const { session } = this;
      const command = commandOf.get(action);
      if (command && "keyTime" in command)
        this.keyTime = Math.round(command.keyTime / playbackSpeed);
      // A tape has no other way to wait for a build or a server, so its author counts on this.
      if (command?.type === "sleep" && (this.isHidden || !this.realtime))
        await pause(command.milliseconds);
      if (command?.type === "wait") {
        const { scope, pattern, timeout } = command;
        // The prompt that it looks for by default is still there until the line has been taken.
        await this.waits.quiet();
        const holds = (): boolean =>
          pattern.test(textFor(scope, session.screen, session.emulator.native.cursorRow));
        const place = scope === "line" ? "the cursor's line" : "the screen";
        await session.until(
          { expected: `${place} to match ${pattern}`, holds },
          { deadline: timeout },
        );
      }
      await super.perform(action, site);
      if (command?.type === "screenshot")
        await super.perform({ kind: "sleep", milliseconds: 0 }, site);
    }
  }

  const shell = SHELLS[settings.shell];
  return {
    path,
    programPosition: start.position,
    setupAt: [],
    options: {
      ...{ columns, rows, scrollback: rows, deadline: settings.waitTimeout, theme },
      command: shell.command,
      environment: { ...shell.environment, ...environment },
    },
    steps,
    check: "screens",
    isDemo: true,
    typingSpeed: settings.typingSpeed,
    Runner: TapeRunner,
  };
}
