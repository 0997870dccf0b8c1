import { expect } from "vitest";
import type { Pattern, Position } from "../model/index.js";
import type { ExpectedStyle, Session, WaitOptions } from "../session/index.js";
import { matchers } from "./matchers.js";
import { refuseListMatchers } from "./not-lists.js";
import { running } from "./running-test.js";
import { type MatchScreenOptions, screenSerializer, toMatchScreen } from "./screen/matcher.js";
import { watchTestEnds } from "./test-end.js";
import { startTracing } from "./trace/index.js";

export type { ExpectedStyle, MatchScreenOptions };

/** On a `Session` a matcher retries and must be awaited. On a `Screen` it answers at once. */
type Result<Subject> = Subject extends Session ? Promise<void> : undefined;

interface TerminalMatchers<Subject> {
  /** The screen shows this text or RegExp somewhere. */
  toShow(pattern: Pattern, options?: WaitOptions): Result<Subject>;
  /** The whole row is this text, or matches this RegExp. */
  toShowLine(row: number, line: Pattern, options?: WaitOptions): Result<Subject>;
  /** The cursor is visible at this cell. */
  toHaveCursorAt(row: number, column: number, options?: WaitOptions): Result<Subject>;
  /** The cell, or every cell of some match of the text, has this style. */
  toHaveStyle(
    target: Pattern | Position,
    style: ExpectedStyle,
    options?: WaitOptions,
  ): Result<Subject>;
  /** The screen is as vitest's snapshot file has it: text, cursor and styles. */
  toMatchScreen(options?: MatchScreenOptions): Result<Subject>;
  /** The program exits with code 0 and leaves the terminal as it found it. */
  toExitCleanly(options?: WaitOptions): Promise<void>;
}

declare module "vitest" {
  interface Matchers<T> extends TerminalMatchers<T> {}
}

expect.extend({ ...matchers, toMatchScreen });
expect.addSnapshotSerializer(screenSerializer);
refuseListMatchers();
running.watchFile();
watchTestEnds();
startTracing();
