import { expect, type MatcherState } from "vitest";
import type { StoredScreen } from "../../assert/index.js";
import { extensions } from "../extend-expect.js";
import { followSessions, useSharedSessions } from "../follow-sessions.js";
import { screenSerializer, snapshotEntry } from "../snapshot-entry.js";
import { loadInternals } from "./internals.js";
import { refuseListMatchers } from "./not-lists.js";
import { RunningTest } from "./running-test.js";
import { fullName, runOf } from "./test-runs.js";

/** Call it while each test file is being collected. */
export async function install(): Promise<void> {
  const running = new RunningTest(await loadInternals());

  function storedScreen(state: MatcherState, name: string | undefined): StoredScreen {
    if (state.poll) {
      throw new Error("toMatchScreen() cannot be polled. On a session it waits by itself.");
    }
    // vitest 3 does not tell a matcher its test.
    const test = state.task ?? running.current;
    if (!test) throw new Error("toMatchScreen() can only be used in a test");
    const testName = name ? `${fullName(test)} > ${name}` : fullName(test);
    // A test's own `expect` has no snapshot state there either.
    const snapshots = state.snapshotState ?? expect.getState().snapshotState;
    return {
      ...snapshotEntry("vitest", snapshots, { testId: test.id, testName }),
      showsDiff: true,
    };
  }

  expect.extend(extensions({ chainedSteps: 1, storedScreen }));
  expect.addSnapshotSerializer(screenSerializer);
  refuseListMatchers();
  followSessions({
    currentRun: () => runOf(running.current),
    needsStarts: () => running.onStart((test) => useSharedSessions(runOf(test))),
  });
}
