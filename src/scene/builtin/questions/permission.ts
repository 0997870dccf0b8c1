import { COMMAND_CHECK } from "./line-question.js";
import { QUESTION_MARK, type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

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
  const isQuestion = (position: number): boolean => view.line(position).index === question.row;
  const end = question.contextEnd;
  for (let position = end - 1; position >= Math.max(0, end - CONTEXT_LINES); position--) {
    const line = view.unboxed(position).trim();
    if (view.line(position).index < question.row && EARLIER_QUESTION.test(line)) break;
    const introduction = INTRODUCTION.exec(line.replace(QUESTION_MARK, ""));
    if (!introduction) {
      const introduced = INTRODUCTION.test(view.unboxed(position - 1).trim());
      if (SHELL_COMMAND.test(view.text(position)) && !introduced) break;
      continue;
    }
    let command = introduction.groups?.rest ?? introduction.groups?.quoted ?? "";
    let next = position + 1;
    for (; command === "" && next < end && !isQuestion(next); next++) {
      command = view.unboxed(next).trim();
    }
    // A long command goes on where a row was full, or where the shell would read on.
    for (; command !== "" && next < end && !isQuestion(next); next++) {
      const more = view.unboxed(next).trim();
      const above = view.line(next - 1);
      const room = above.room + above.text.length - view.unboxed(next - 1).length;
      const wrapped = room <= (more.split(" ")[0]?.length ?? 0) + 2;
      if (more === "" || !(wrapped || /(?:\\|&&|\|)$/.test(command))) break;
      command += (above.room === 0 && room === 0 ? "" : wrapped ? " " : "\n") + more;
    }
    if (command !== "") return command.replace(/^\$ /, "").replace(/^`(.+)`$/, "$1");
  }
  return null;
}
