import type { Problem } from "../checks/index.js";
import { currentGrid, sameGrid } from "../model/index.js";
import { describeScreen, type Reported, sessionError } from "./report.js";

/** A problem in one line. */
export const summarizeProblem = ({ check, message, advice }: Problem): string =>
  `problem (${check}): ${message}. ${advice}`;

/** A problem in a few lines, without its screen. */
function describeProblem({ check, message, input, advice }: Problem): string {
  return [
    `The ${check} check failed: ${message}`,
    ...(input ? [`  It came after ${input}.`] : []),
    `  ${advice}`,
    `  To turn the check off: checks: { ${check}: false }`,
  ].join("\n");
}

/** The problems, each with its screen unless that is the one in the report which follows them. */
export function problemsError(state: Reported, problems: readonly Problem[]): Error {
  const grid = currentGrid(state.emulator.screen);
  const current = problems.filter(({ screen }) => sameGrid(currentGrid(screen), grid));
  const paragraphs = problems.flatMap((problem) => {
    const words = describeProblem(problem);
    if (current.includes(problem)) return words;
    return [words, describeScreen(currentGrid(problem.screen), undefined, problem.marks)];
  });
  if (current.length < problems.length) paragraphs.push("At the end:");
  const marks = current.flatMap((problem) => problem.marks);
  return sessionError(state, paragraphs.join("\n\n"), { marks });
}
