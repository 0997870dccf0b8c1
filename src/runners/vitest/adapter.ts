import { expect, type MatcherState, type RunnerTask } from "vitest";
import type { StoredScreen } from "../../assert/index.js";
import { screensEqual } from "../../model/index.js";
import { extensions } from "../extend-expect.js";
import { guardScreens } from "../failed-screens.js";
import { followSessions, useSharedSessions } from "../follow-sessions.js";
import { screenSerializer, snapshotEntry } from "../snapshot-entry.js";
import { recolorInquirer } from "./inquirer-theme.js";
import { loadInternals } from "./internals.js";
import { refuseListMatchers } from "./not-lists.js";
import { RunningTest } from "./running-test.js";
import { fullName, runOf } from "./test-runs.js";

/** A suite fails with any of its tests, and has errors of its own only when a hook threw. */
const hookFailed = (task: RunnerTask): boolean =>
  task !== task.file &&
  (!!(task.suite ?? task.file).result?.errors?.length || hookFailed(task.suite ?? task.file));

const guard = (snapshots: object | undefined, file: RunnerTask): void =>
  guardScreens(snapshots, () => file.result?.state === "fail");

/** Call it while each test file is being collected. */
export async function install(): Promise<void> {
  await recolorInquirer();
  const running = new RunningTest(await loadInternals(), (file) =>
    guard(expect.getState().snapshotState, file),
  );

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
    const failed = (): boolean => test.result?.state === "fail" || hookFailed(test);
    guard(snapshots, test.file);
    return {
      ...snapshotEntry("vitest", snapshots, { testId: test.id, testName }, failed),
      showsDiff: true,
    };
  }

  expect.extend(extensions({ chainedSteps: 1, storedScreen }));
  expect.addEqualityTesters([screensEqual]);
  expect.addSnapshotSerializer(screenSerializer);
  refuseListMatchers();
  followSessions({
    currentRun: () => runOf(running.current),
    needsStarts: () => running.onStart((test) => useSharedSessions(runOf(test))),
  });
}
