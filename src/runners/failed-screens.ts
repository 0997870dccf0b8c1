// vitest and Jest keep a snapshot whatever becomes of its test. This takes back the screens that a
// failed test stored, and keeps those that it never reached, just before the file is saved. It
// reads private fields, and `every-runner.slow.test.ts` notices when they change.

/** A number in Jest, and in vitest one for each test. */
type Tally = number | Map<string, number>;

interface SnapshotState extends Record<"added" | "updated", Tally> {
  _snapshotData: Record<string, string | undefined>;
  _uncheckedKeys: Set<string>;
  /** The first thing that either runner asks once a file's tests and hooks have all run. */
  getUncheckedCount(): number;
  [CHANGES]?: Map<string, Change>;
}

export interface Change {
  /** The entry as the file had it. */
  before: string | undefined;
  testId: string | undefined;
  /** Whether the test has failed, or a hook around it. */
  failed(): boolean;
}

// A registered symbol, since this module can be loaded twice.
const CHANGES = Symbol.for("ghostspec.screenChanges");
const SCREEN = /^\s*Screen \d+x\d+\n/;

function takeBack(state: SnapshotState, key: string, { before, testId = "" }: Change): void {
  if (state._snapshotData[key] === before) return;
  if (before === undefined) delete state._snapshotData[key];
  else state._snapshotData[key] = before;
  const kind = before === undefined ? "added" : "updated";
  const tally = state[kind];
  if (typeof tally === "number") state[kind] = Math.max(0, tally - 1);
  else tally.set(testId, Math.max(0, (tally.get(testId) ?? 0) - 1));
}

/** Call it before the file ends. `fileFailed` tells whether any of its tests or hooks has failed. */
export function guardScreens(snapshotState: object | undefined, fileFailed: () => boolean): void {
  const state = snapshotState as SnapshotState | undefined;
  if (!state || state[CHANGES]) return;
  const changes = new Map<string, Change>();
  const count = state.getUncheckedCount.bind(state);
  state[CHANGES] = changes;
  state.getUncheckedCount = () => {
    if (!fileFailed()) return count();
    for (const [key, change] of changes) if (change.failed()) takeBack(state, key, change);
    for (const key of state._uncheckedKeys) {
      if (SCREEN.test(state._snapshotData[key] ?? "")) state._uncheckedKeys.delete(key);
    }
    return count();
  };
}

/** Of a test's attempts, the first saw the entry as the file had it. */
export function noteChange(snapshotState: object, key: string, change: Change): void {
  const changes = (snapshotState as SnapshotState)[CHANGES];
  if (!changes?.has(key)) changes?.set(key, change);
}
