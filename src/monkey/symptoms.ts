// Turns the checks' problems into what the monkey reports. A spec knows which exits it means, and the
// monkey does not, so here a program that cancels or refuses is told from one that has crashed.
import type { CheckName, Problem } from "../checks/index.js";
import type { ExitStatus } from "../session/index.js";
import { causeIn, isOfTypedCode, namesError } from "./cause.js";
import { isKey, type MonkeyStep, sendsBytes } from "./inputs.js";

export interface Symptom {
  check: CheckName | "hang" | "invariant";
  cause: string;
  /** Finds with the same one are the same find. */
  group: string;
  /** Nothing more can be learnt from this run of the program. */
  fatal: boolean;
}

export interface Evidence {
  exit: ExitStatus | null;
  steps: readonly MonkeyStep[];
  /** The end of the program's output, as text. */
  printed(): string;
  /** Whether it has shown words since the last step that it had not before. */
  saidSomething(): boolean;
  /** The bytes of the latest keys. */
  sent: string;
}

const CANCELS = ["Escape", "Ctrl+c", "Ctrl+d", "Ctrl+g", "Ctrl+q", "q", "Q", "F10"];
/** What picks No or Cancel, for which code 1 is the usual answer. */
const DECLINES = ["Enter", "Ctrl+j", "Ctrl+m", "Space", ..."nNcC"];

const ENDS_IN_SEQUENCE = /\x1b(?:\[[\d;<]*|O)?.$/;

function isRefusal({ exit, steps, saidSomething, sent }: Evidence): boolean {
  const [last, previous] = [steps.at(-1), steps.at(-2)];
  if (exit?.signal) return exit.signal === "SIGINT";
  if (saidSomething() || exit?.code === 130 || isKey(last, ...CANCELS)) return true;
  // A dialog gives 255 for Escape, and takes a special key that it does not know for that.
  if (exit?.code === 255 && ENDS_IN_SEQUENCE.test(sent)) return true;
  const declined = last && sendsBytes(last) && (!("press" in last) || isKey(last, ...DECLINES));
  // ncurses holds a click back, in case it is a double one, so the next step may seem to be the cause.
  return exit?.code === 1 && (!!declined || (!!previous && "click" in previous));
}

export function symptom(check: Symptom["check"], cause: string, fatal = false): Symptom {
  // What is quoted or counted differs from one time to the next.
  const general = cause.replace(/"(?:[^"\\]|\\.)*"|'[^']*'|(?<!:\d*)\d+/g, "");
  return { check, cause, group: `${check}: ${general}`, fatal };
}

function crashOf(problem: Problem, traced: boolean, evidence: Evidence): Symptom | undefined {
  const { exit, printed } = evidence;
  const text = printed();
  const thrown = (traced || namesError(text)) && !isOfTypedCode(text) ? causeIn(text) : undefined;
  if (!thrown && !traced && isRefusal(evidence)) return undefined;
  const ending = exit?.signal ?? (exit ? `exit code ${exit.code}` : problem.message);
  return { ...symptom("crash", thrown ?? ending, true), group: `crash: ${thrown ?? ending}` };
}

/** Many programs show a key that they do not know, as less does. The monkey sent it, so it is no rubbish. */
function showsOwnKey({ screen, marks }: Problem, sent: string): boolean {
  const shown = marks
    .flatMap(({ row, from, to }) => screen.row(row).slice(from, to))
    .map(({ text }) => text)
    .join("")
    .replace(/^(?:\^\[|ESC)/, "");
  return /^[ -~]+$/.test(shown) && sent.includes(shown);
}

export function symptomsOf(problems: readonly Problem[], evidence: Evidence): Symptom[] {
  const traced = problems.some(({ check }) => check === "stackTrace");
  const exit = problems.find(({ check }) => check === "crash");
  const crash = exit && crashOf(exit, traced, evidence);
  // The trace that it printed and the terminal that it left are the same bug.
  if (crash) return [crash];
  return problems.flatMap((problem) => {
    const { check, message } = problem;
    if (check === "crash" || (check === "garbage" && showsOwnKey(problem, evidence.sent)))
      return [];
    if (check === "stackTrace" && isOfTypedCode(evidence.printed())) return [];
    const cause = check === "stackTrace" ? causeIn(evidence.printed()) : undefined;
    return symptom(check, cause ?? message, check === "unread" || check === "stackTrace");
  });
}
