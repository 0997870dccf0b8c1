import { sameStyle } from "../../../model/index.js";
import type { QuestionOption } from "../../contract.js";
import type { View } from "./view.js";

/** Answered by typing an option's key, or any text, and then Enter. */
export interface Typed {
  type: "typed";
  keys: string[];
  /** What is already typed, and must be erased first. */
  typed: string;
  /** The field shows nothing of what it holds, and a prompt library's Ctrl+U empties it. */
  unseen?: true;
}

/** Answered by one key, with no Enter. */
export interface Pressed {
  type: "pressed";
  /** The name of each option's key. */
  keys: string[];
}

/** Answered by moving the highlight, and then Enter. */
export interface Moved {
  type: "moved";
  keys: [back: string, forward: string];
  /** Tried when `keys` move nothing: some rows of buttons take arrows, and some Tab. */
  otherKeys?: [back: string, forward: string];
  /** In a list of checkboxes, which are ticked. */
  ticked?: boolean[];
  /** Options that are shown but cannot be chosen. */
  disabled: boolean[];
}

/** A question that waits on the screen. */
export interface Question {
  question: string;
  options: QuestionOption[];
  selected?: number;
  secret?: true;
  /** The absolute row that tells it from the same question asked again further down. */
  row: number;
  /** The position in the view of its first option, or of the line after it. */
  contextEnd: number;
  /** Only the program's waiting tells it from output. */
  plain?: true;
  /** Why the program refused the last answer. */
  complaint?: string;
  answer: Typed | Pressed | Moved;
}

/** `before` is the question of the last frame. */
export type Recogniser = (view: View, before: Question | null) => Question | null;

/** A command being typed at a shell is not a question, whatever it ends with. */
export const SHELL_COMMAND =
  /^(?:\(\S+\) )?(?:[$%❯➜]|[^\s@/~]*[@/~]\S*(?: \S+)? ?[$#%]|[A-Za-z][\w.-]*[$#%])(?: |$)/;

/** The mark that prompt libraries put before a question: `?`, or a theme's own symbol. */
export const QUESTION_MARK = /^ ?(?:\?|[^\p{L}\p{N}\s\x21-\x7e]{1,3}) +/u;

/** A question may be broken just before its own closing `?`. */
export function continuesBoldText(view: View, position: number): boolean {
  const above = view.line(position - 1);
  const style = view.styleAt(position, 0);
  return (
    above.room === 0 &&
    !!style?.b &&
    sameStyle(style, view.styleAt(position - 1, above.text.length - 1))
  );
}

/** The line that begins a question which the program itself broke to end at `last`. */
export function brokenLineStart(view: View, last: number): number {
  for (let first = last; first > last - 12; first--) {
    if (QUESTION_MARK.test(view.text(first)) && !continuesBoldText(view, first)) return first;
    if (view.line(first - 1).room > 1) break;
  }
  return last;
}

export function option(label: string, description?: string): QuestionOption {
  return description ? { label, description } : { label };
}

export function extend(text: string | undefined, more: string): string {
  return text ? `${text} ${more}` : more;
}
