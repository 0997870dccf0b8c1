import type { ExpectedStyle, Locator, Pattern, Position } from "../model/index.js";
import type { Session, WaitOptions } from "../session/index.js";
import type { Mask } from "./screen/mask.js";

export interface MatchScreenOptions extends WaitOptions {
  /** Hides what changes from run to run, such as clocks and ids. */
  mask?: Mask | readonly Mask[];
  /** `false` leaves out colours and attributes. */
  styles?: boolean;
  /** Added to the snapshot's name, like the hint of `toMatchSnapshot`. */
  name?: string;
}

/**
 * On a session, and on a locator made from one, a matcher retries and must be awaited. On a screen
 * and its locators it answers at once.
 */
export type MatcherResult<Subject> = Subject extends Session | Locator ? Promise<void> : undefined;

export interface TerminalMatchers<Result> {
  /** The screen, or the locator's one match, shows this text or RegExp somewhere. */
  toShow(pattern: Pattern, options?: WaitOptions): Result;
  /** The whole row is this text, or matches this RegExp. Row -1 is the bottom one. */
  toShowLine(row: number, line: Pattern, options?: WaitOptions): Result;
  /** The cursor is visible at this cell. */
  toHaveCursorAt(row: number, column: number, options?: WaitOptions): Result;
  /** Every character of the locator's one match has this style. */
  toHaveStyle(style: ExpectedStyle, options?: WaitOptions): Result;
  /** The cell, or every cell of some match of the text, has this style. */
  toHaveStyle(
    target: Pattern | Position | Locator,
    style: ExpectedStyle,
    options?: WaitOptions,
  ): Result;
  /** The locator has a match. */
  toBeVisible(options?: WaitOptions): Result;
  /** The locator's one match is this text, whatever its blanks, or has a match of this RegExp. */
  toHaveText(text: Pattern, options?: WaitOptions): Result;
  /** The locator has this many matches. */
  toHaveCount(count: number, options?: WaitOptions): Result;
  /** The screen, or the locator's one match, is as it was stored: text, cursor and styles. */
  toMatchScreen(options?: MatchScreenOptions): Result;
  /** The session's transcript has this text or RegExp, even if it has scrolled away. */
  toHavePrinted(pattern: Pattern, options?: WaitOptions): Promise<void>;
  /** The program exits with code 0 and leaves the terminal as it found it. */
  toExitCleanly(options?: WaitOptions): Promise<void>;
  /** The program exits with this code, or is ended by this signal. */
  toExitWith(codeOrSignal: number | NodeJS.Signals, options?: WaitOptions): Promise<void>;
}
