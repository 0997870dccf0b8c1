import type { Pattern, Position } from "../model/index.js";
import type { ExpectedStyle, Session, WaitOptions } from "../session/index.js";
import type { Mask } from "./screen/mask.js";

export interface MatchScreenOptions extends WaitOptions {
  /** Hides what changes from run to run, such as clocks and ids. */
  mask?: Mask | readonly Mask[];
  /** `false` leaves out colours and attributes. */
  styles?: boolean;
  /** Added to the snapshot's name, like the hint of `toMatchSnapshot`. */
  name?: string;
}

/** On a `Session` a matcher retries and must be awaited. On a `Screen` it answers at once. */
export type MatcherResult<Subject> = Subject extends Session ? Promise<void> : undefined;

export interface TerminalMatchers<Result> {
  /** The screen shows this text or RegExp somewhere. */
  toShow(pattern: Pattern, options?: WaitOptions): Result;
  /** The whole row is this text, or matches this RegExp. */
  toShowLine(row: number, line: Pattern, options?: WaitOptions): Result;
  /** The cursor is visible at this cell. */
  toHaveCursorAt(row: number, column: number, options?: WaitOptions): Result;
  /** The cell, or every cell of some match of the text, has this style. */
  toHaveStyle(target: Pattern | Position, style: ExpectedStyle, options?: WaitOptions): Result;
  /** The screen is as it was stored: text, cursor and styles. */
  toMatchScreen(options?: MatchScreenOptions): Result;
  /** The program exits with code 0 and leaves the terminal as it found it. */
  toExitCleanly(options?: WaitOptions): Promise<void>;
}
