import type { MatcherState } from "vitest";
import { checkOptionNames, currentGrid, isScreen, type Screen } from "../../model/index.js";
import { deadlineOf, Session, type WaitOptions } from "../../session/index.js";
import type { Verdict } from "../awaited.js";
import { onSession } from "../matchers.js";
import { traceAssertion } from "../trace/index.js";
import { formatScreen } from "./format.js";
import { checkMask, type Mask } from "./mask.js";
import { describeMismatch } from "./mismatch.js";

export interface MatchScreenOptions extends WaitOptions {
  /** Hides what changes from run to run, such as clocks and ids. */
  mask?: Mask | readonly Mask[];
  /** `false` leaves out colours and attributes. */
  styles?: boolean;
  /** Added to the snapshot's name, like the hint of `toMatchSnapshot`. */
  name?: string;
}

/** With `-u` a changed screen never comes to match, and the whole deadline would be wasted on it. */
const UPDATE_PATIENCE = 500;

// A registered symbol, since this module can be loaded twice.
const SCREEN_TEXT = Symbol.for("ghostspec.screenText");

/** Stores a screen as it is, where a string would get quotes and the user's own serializers. */
export const screenSerializer = {
  test: (value: unknown): boolean =>
    typeof value === "object" && value !== null && SCREEN_TEXT in value,
  serialize: (value: { [SCREEN_TEXT]: string }): string => value[SCREEN_TEXT],
};

/** One entry of the test's snapshot file. */
class StoredScreen {
  readonly #snapshots: MatcherState["snapshotState"];
  readonly #key: { testId: string; testName: string; isInline: false };

  constructor({ task, snapshotState }: MatcherState, name: string | undefined) {
    if (!task) throw new Error("toMatchScreen() can only be used in a test");
    const testName = name ? `${task.fullTestName} > ${name}` : task.fullTestName;
    this.#snapshots = snapshotState;
    this.#key = { testId: task.id, testName, isInline: false };
  }

  get updating(): boolean {
    return this.#snapshots.snapshotUpdateState === "all";
  }

  /** Without counting as a comparison. */
  peek(): string | undefined {
    return this.#snapshots.probeExpectedSnapshot(this.#key).data?.trim();
  }

  /** Compares, stores or updates, as vitest's mode decides. */
  match(actual: string): Verdict & { actual?: string; expected?: string } {
    const received = { [SCREEN_TEXT]: actual };
    const { pass, key, expected } = this.#snapshots.match({ ...this.#key, received });
    if (pass) return { pass, message: () => "" };
    if (expected === undefined) {
      const advice = "vitest stores none in CI. Run the spec locally and commit its snapshot file.";
      return { pass, message: () => `Snapshot \`${key}\` is missing, and ${advice}\n\n${actual}` };
    }
    const message = (): string =>
      `The screen does not match snapshot \`${key}\`\n\n${describeMismatch(actual, expected)}\n`;
    return { pass, message, actual, expected: expected.trim() };
  }
}

async function matchSession(
  session: Session,
  stored: StoredScreen,
  format: (screen: Screen) => string,
  deadline: number,
): Promise<void> {
  const { live, screen } = session;
  const wanted = stored.peek();
  let text: string | undefined;
  if (wanted !== undefined) {
    const holds = (): boolean => {
      text = format(screen);
      return text === wanted || live.exit !== null;
    };
    const found = (): string => describeMismatch(format(screen), wanted);
    const patience = stored.updating ? Math.min(deadline, UPDATE_PATIENCE) : deadline;
    await session
      .until({ expected: "the stored screen", holds, found }, { deadline: patience })
      .catch((error) => {
        if (!(error instanceof Session.Timeout)) throw error;
      });
  }
  if (wanted === undefined || (stored.updating && text !== wanted)) {
    // A program that is still starting looks settled, and a blank screen would match for ever after.
    const written = {
      expected: "a screen to store",
      holds: () => live.writes > 0 || session.screen.text.trim() !== "",
    };
    await session.until(written, { deadline });
    await session.settle();
    text = undefined;
  }
  const { pass, message, actual, expected } = stored.match(text ?? format(screen));
  if (!pass) throw Object.assign(new Error(message()), expected && { actual, expected });
}

export function toMatchScreen(
  this: MatcherState,
  subject: unknown,
  options: MatchScreenOptions = {},
): Verdict | Promise<Verdict> {
  if (this.isNot) throw new Error('toMatchScreen() cannot be used with "not"');
  if (this.poll)
    throw new Error("toMatchScreen() cannot be polled. On a session it waits by itself.");
  if (typeof options !== "object" || options === null) {
    throw new TypeError("toMatchScreen takes options, such as { name, mask, styles }");
  }
  checkOptionNames("toMatchScreen", options, ["mask", "styles", "name", "deadline"]);
  const { mask = [], styles = true, name, ...wait } = options;
  const masks = [mask].flat();
  for (const one of masks) checkMask(one);
  const format = (screen: Screen): string => formatScreen(currentGrid(screen), masks, styles);
  const stored = new StoredScreen(this, name);
  const call = "toMatchScreen()";
  if (subject instanceof Session) {
    const deadline = deadlineOf(wait, subject.deadline);
    return onSession(this, subject, call, () => matchSession(subject, stored, format, deadline));
  }
  if (!isScreen(subject)) {
    throw new TypeError(
      `${call} needs a Session or a Screen. For a snapshot, use Screen.from(snapshot).`,
    );
  }
  return traceAssertion(this, subject, call, stored.match(format(subject)));
}
