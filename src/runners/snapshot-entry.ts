// A screen in the snapshot file of vitest or Jest. Neither has a public way to read an entry
// without comparing it, which a matcher that retries must do, so this reads private fields.
// `every-runner.slow.test.ts` notices when they change.
import type { StoredScreen, StoreMode } from "../assert/index.js";
import { noteChange } from "./failed-screens.js";

interface SnapshotState {
  _updateSnapshot: "none" | "new" | "all";
  _snapshotData: Record<string, string | undefined>;
  _counters: Map<string, number>;
  match(options: object): { pass: boolean; key: string; expected?: string };
}

const MODES: Record<string, StoreMode> = { none: "compare", new: "create", all: "update" };

// A registered symbol, since this module can be loaded twice.
const SCREEN_TEXT = Symbol.for("ghostspec.screenText");

/** Stores a screen as it is, where a string would get quotes and the user's own serializers. */
export const screenSerializer = {
  test: (value: unknown): boolean =>
    typeof value === "object" && value !== null && SCREEN_TEXT in value,
  serialize: (value: { [SCREEN_TEXT]: string }): string => value[SCREEN_TEXT],
};

/** `place` is what the runner's own `toMatchSnapshot` would give its snapshot state. */
export function snapshotEntry<Place extends { testName: string; testId?: string }>(
  runner: string,
  snapshotState: object,
  place: Place,
  failed: () => boolean,
): StoredScreen {
  const state = snapshotState as SnapshotState;
  const mode = MODES[state._updateSnapshot];
  if (!mode || !state._snapshotData || !state._counters) {
    throw new Error(`toMatchScreen cannot read the snapshots of this version of ${runner}`);
  }
  const { testName, testId } = place;
  const nextKey = (): string => `${testName} ${(state._counters.get(testName) ?? 0) + 1}`;
  return {
    mode,
    whenMissing: `${runner} stores none in CI. Run the spec locally and commit its snapshot file.`,
    peek: () => state._snapshotData[nextKey()]?.trim(),
    match(actual) {
      noteChange(state, nextKey(), { before: state._snapshotData[nextKey()], testId, failed });
      const received = { [SCREEN_TEXT]: actual };
      const { pass, key, expected } = state.match({ ...place, isInline: false, received });
      return { ok: pass, name: key, expected: expected?.trim() };
    },
  };
}
