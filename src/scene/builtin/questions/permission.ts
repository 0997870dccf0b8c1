import { COMMAND_CHECK } from "./line-question.js";
import { QUESTION_MARK, type Question, SHELL_COMMAND } from "./question.js";
import { isFaint, type View } from "./view.js";

const CONTEXT_LINES = 14;
const GRANTS = /^(?:yes|allow|approve|accept|run|execute|proceed|ok)\b/i;
const IN_QUESTION = [
  /^[^`'"]*\b(?:run|running|execute|allow|permit|approve)\b[^`'"]*`([^`]+)`/i,
  /^[^`'"]*\b(?:run|execute|execution of|command):? (["'])(?<command>.+)\1/i,
  /\b(?:Bash|Shell)\((.+)\)/,
  /^(?:[^`'":]*\b(?:run|execute|allow)(?: \w+){0,2} command|run|execute): (.+?) ?\??$/i,
];
/** A line that says that a command follows, on the same line or the next. */
const INTRODUCTION =
  /(?:\b(?:wants?|would like|needs?|about|permission) to (?:run|execute)(?: (?:a|this|the following)(?: shell)? command)?|\b(?:run|execute|allow) (?:this|the following)(?: shell)? command|\bfollowing command will be (?:run|executed)|^(?:bash|shell) command|^command(?=:))(?:[?:]?$|: +(?<rest>.+)| (?<quoted>`.+`)[.?]?$)/i;
const SENTENCE = /^\p{Lu}\p{Ll}+:? /u;
/** What is above an earlier question belongs to that one. */
const EARLIER_QUESTION = /^[✔✓✖◇■] |[[(]y(?:es)?\/no?\b/i;

/** The command that a question asks leave to run, if it names one. */
export function commandOf(view: View, question: Question): string | null {
  if (!question.options.some(({ label }) => GRANTS.test(label))) return null;
  for (const pattern of [COMMAND_CHECK, ...IN_QUESTION]) {
    const match = pattern.exec(question.question);
    const command = match?.groups?.command ?? match?.[1] ?? match?.[2];
    if (command) return command.trim();
  }
  const end = question.contextEnd;
  const introductionAt = (position: number) =>
    INTRODUCTION.exec(view.unboxed(position).trim().replace(QUESTION_MARK, ""));
  for (let position = end - 1; position >= Math.max(0, end - CONTEXT_LINES); position--) {
    const earlier = view.line(position).index < question.row;
    if (earlier && EARLIER_QUESTION.test(view.unboxed(position).trim())) break;
    const introduction = introductionAt(position);
    if (introduction) {
      const { rest, quoted } = introduction.groups ?? {};
      const command = commandFrom(view, question, position + 1, rest ?? quoted ?? "");
      if (command !== "") return command.replace(/^\$ /, "").replace(/^`(.+)`$/, "$1");
    } else if (SHELL_COMMAND.test(view.text(position))) {
      // The user's own command line is where this program's output began.
      const above = introductionAt(position - (view.text(position - 1) === "" ? 2 : 1));
      if (!above || above.groups?.rest || above.groups?.quoted) break;
    }
  }
  return null;
}

/** Takes every line up to a blank one or a description, so that no part is approved unseen. */
function commandFrom(view: View, question: Question, from: number, start: string): string {
  let command = start;
  for (let position = from; position < question.contextEnd; position++) {
    const line = view.unboxed(position);
    const text = line.trim();
    if (view.line(position).index === question.row) break;
    if (command === "") {
      command = text;
      continue;
    }
    const cut = view.isCut(position);
    const describes = SENTENCE.test(text) || isFaint(view.styleAt(position, line.length - 1));
    if (text === "" || (describes && !cut)) break;
    command += cut ? line : `\n${text}`;
  }
  return command;
}
