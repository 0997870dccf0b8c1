import { expect } from "@jest/globals";
import type {
  MatcherResult,
  MatchScreenOptions,
  StoredScreen,
  TerminalMatchers,
} from "../../assert/index.js";
import type { ExpectedStyle } from "../../model/index.js";
import { forceColor } from "../../session/memory/color.js";
import { hostProcess } from "../../session/memory/host-process.js";
import { extensions } from "../extend-expect.js";
import { guardScreens } from "../failed-screens.js";
import "../in-color.js";
import { screenSerializer, snapshotEntry } from "../snapshot-entry.js";
import { afterFile, hasFailed } from "./circus.js";
import { followJestTests } from "./test-runs.js";

export type { ExpectedStyle, MatchScreenOptions };

// For the `expect` of @jest/globals.
declare module "expect" {
  interface Matchers<R, T> extends TerminalMatchers<MatcherResult<T>> {}
}

// For the global `expect` of @types/jest.
declare global {
  namespace jest {
    interface Matchers<R, T> extends TerminalMatchers<MatcherResult<T>> {}
  }
}

interface MatcherState {
  isNot?: boolean;
  currentTestName?: string;
  currentConcurrentTestName?(): string | undefined;
  currentTestIdentity?(): unknown;
  testFailing?: boolean;
  snapshotState?: object;
}

function storedScreen(state: MatcherState, name: string | undefined): StoredScreen {
  const test = state.currentConcurrentTestName?.() ?? state.currentTestName;
  if (test === undefined || !state.snapshotState) {
    throw new Error("toMatchScreen() can only be used in a test");
  }
  const place = {
    testName: name ? `${test}: ${name}` : test,
    testIdentity: state.currentTestIdentity?.(),
    testFailing: state.testFailing,
  };
  return snapshotEntry("Jest", state.snapshotState, place, () => hasFailed(test));
}

// Jest adds a `then` and a `catch`.
expect.extend(extensions({ chainedSteps: 2, storedScreen }));
expect.addSnapshotSerializer(screenSerializer);
followJestTests();
guardScreens((expect.getState() as MatcherState).snapshotState, hasFailed);
// Node's own `styleText` reads the real environment, which Jest's reporters share.
afterFile(forceColor(hostProcess().env));
