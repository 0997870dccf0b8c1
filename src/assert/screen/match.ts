import { checkOptionNames, currentGrid, type Screen } from "../../model/index.js";
import { deadlineOf, Session, type WaitOptions } from "../../session/index.js";
import {
  type Call,
  type Outcome,
  onScreen,
  onSession,
  screenOf,
  type Verdict,
} from "../outcome.js";
import type { MatchScreenOptions } from "../types.js";
import { formatScreen } from "./format.js";
import { checkMask } from "./mask.js";
import { describeMismatch } from "./mismatch.js";
import type { StoredScreen } from "./stored-screen.js";

/** With `-u` a changed screen never comes to match, and the whole deadline would be wasted on it. */
const UPDATE_TIMEOUT = 500;

function compare(stored: StoredScreen, actual: string): Verdict {
  const { ok, name, expected } = stored.match(actual);
  if (ok || expected === undefined) {
    return {
      ok,
      message: () => `Snapshot \`${name}\` is missing, and ${stored.whenMissing}\n\n${actual}`,
    };
  }
  const changes = `The screen does not match snapshot \`${name}\`\n\n${describeMismatch(actual, expected)}\n`;
  return stored.showsDiff
    ? { ok, message: () => changes, diff: { actual, expected } }
    : { ok, message: () => `${changes}\n${actual}` };
}

async function matchSession(
  session: Session,
  stored: StoredScreen,
  format: (screen: Screen) => string,
  wait: WaitOptions,
): Promise<void> {
  const { live, screen } = session;
  const deadline = deadlineOf(wait, session.deadline);
  const wanted = stored.peek();
  const updating = stored.mode === "update";
  let text: string | undefined;
  if (wanted !== undefined) {
    const holds = (): boolean => {
      text = format(screen);
      return text === wanted || live.exit !== null;
    };
    const found = (): string => describeMismatch(format(screen), wanted);
    const options = { ...wait, deadline: updating ? Math.min(deadline, UPDATE_TIMEOUT) : deadline };
    await session.until({ expected: "the stored screen", holds, found }, options).catch((error) => {
      if (!(error instanceof Session.Timeout)) throw error;
    });
  }
  if (wanted === undefined || (updating && text !== wanted)) {
    // A program that is still starting looks settled, and a blank screen would match for ever after.
    const holds = (): boolean => live.writes > 0 || screen.text.trim() !== "";
    await session.until({ expected: "a screen to store", holds }, wait);
    await session.finishPainting();
    text = undefined;
  }
  const { ok, message, diff } = compare(stored, text ?? format(screen));
  if (!ok) throw Object.assign(new Error(message()), diff);
}

export function matchScreen(call: Call, subject: unknown, options: MatchScreenOptions): Outcome {
  if (call.negated) throw new Error('toMatchScreen() cannot be used with "not"');
  if (typeof options !== "object" || options === null) {
    throw new TypeError("toMatchScreen takes options, such as { name, mask, styles }");
  }
  checkOptionNames("toMatchScreen", options, ["mask", "styles", "name", "deadline", "signal"]);
  const { mask = [], styles = true, name, ...wait } = options;
  const masks = [mask].flat();
  for (const one of masks) checkMask(one);
  const format = (screen: Screen): string => formatScreen(currentGrid(screen), masks, styles);
  if (subject instanceof Session) {
    const stored = call.storedScreen(name);
    return onSession(call, subject, () => matchSession(subject, stored, format, wait));
  }
  const screen = screenOf(call, subject);
  return onScreen(call, screen, compare(call.storedScreen(name), format(screen)));
}
