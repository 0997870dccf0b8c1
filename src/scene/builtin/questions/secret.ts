import { type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

const SECRET_WORD = /\b(?:pass(?:word|phrase|code)|secret|token|api[ _-]?key|PIN|OTP)\b/i;
/** A program that draws the field itself may show a mark for each character. */
const MASK = /[*•●▪]+$/;
/** How Inquirer says that a field is hidden. */
export const HIDDEN_NOTE = /\[input is masked\]|^ctrl\+t /;

/** The line that the cursor waits at the end of, or just under. */
function waitingLine(view: View): number | null {
  const { cursor, last, cursorAtEnd } = view;
  if (!view.snapshot.cursor.visible || !cursorAtEnd || last < 0) return null;
  if (cursor === last) return SHELL_COMMAND.test(view.text(last)) ? null : last;
  return cursor === last + 1 && /[:?]$/.test(view.text(last)) ? last : null;
}

/** Whether the terminal's echo is worth asking about, which costs a process. */
export function mayAskSecret(view: View): boolean {
  const { snapshot } = view;
  const position = waitingLine(view);
  if (position === null) return false;
  const text = view.text(position);
  const endsInSpace = snapshot.cursor.x > snapshot.cols - view.line(position).room;
  return SECRET_WORD.test(text) || (/\p{L}/u.test(text) && (endsInSpace || /[:：?>]$/.test(text)));
}

/**
 * A line that waits while the terminal does not echo. In raw mode no terminal echoes, as behind ssh,
 * so there the words must say it.
 */
export function secretQuestion(view: View): Question | null {
  const { lineMode, alternate } = view.snapshot;
  const position = lineMode?.echo === false ? waitingLine(view) : null;
  if (position === null) return null;
  const text = view.text(position);
  const question = text.replace(MASK, "").trim();
  const saysSo =
    !alternate &&
    SECRET_WORD.test(question) &&
    question.endsWith(":") &&
    !/^(?:>>>|\.\.\.) /.test(question);
  if (!lineMode?.canonical && !saysSo) return null;
  return {
    question,
    options: [],
    secret: true,
    row: view.line(position).index,
    contextEnd: position + 1,
    answer: { type: "typed", keys: [], typed: MASK.exec(text)?.[0] ?? "" },
  };
}

/** Whether a prompt library's text field hides what is typed, or asks for what should be hidden. */
export function isSecretField(view: View, { question, options, answer }: Question): boolean {
  if (options.length > 0 || answer.type !== "typed") return false;
  const noted = [view.last - 1, view.last].some((position) =>
    HIDDEN_NOTE.test(view.text(position)),
  );
  return noted || SECRET_WORD.test(question) || /^[*•●▪]+_?$/.test(answer.typed);
}
