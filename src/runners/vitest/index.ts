import { expect, type MatcherState } from "vitest";
import type {
  MatcherResult,
  MatchScreenOptions,
  StoredScreen,
  TerminalMatchers,
} from "../../assert/index.js";
import type { ExpectedStyle } from "../../session/index.js";
import { extensions } from "../extend-expect.js";
import { followSessions, useSharedSessions } from "../follow-sessions.js";
import { screenSerializer, snapshotEntry } from "../snapshot-entry.js";
import { refuseListMatchers } from "./not-lists.js";
import { running } from "./running-test.js";
import { fullName, runOf } from "./test-runs.js";

export type { ExpectedStyle, MatchScreenOptions };

declare module "vitest" {
  interface Matchers<T> extends TerminalMatchers<MatcherResult<T>> {}
}

function storedScreen(state: MatcherState, name: string | undefined): StoredScreen {
  if (state.poll) {
    throw new Error("toMatchScreen() cannot be polled. On a session it waits by itself.");
  }
  const test = state.task;
  if (!test) throw new Error("toMatchScreen() can only be used in a test");
  const testName = name ? `${fullName(test)} > ${name}` : fullName(test);
  const entry = snapshotEntry("vitest", state.snapshotState, { testId: test.id, testName });
  return { ...entry, showsDiff: true };
}

expect.extend(extensions({ chainedSteps: 1, storedScreen }));
expect.addSnapshotSerializer(screenSerializer);
refuseListMatchers();
running.watchFile();
followSessions({
  currentRun: () => runOf(running.current),
  needsStarts: () => running.onStart((test) => useSharedSessions(runOf(test))),
});
