// `ghostspec test --review`: shows each new or changed golden, and asks whether to store it.
import { emitKeypressEvents, type Key } from "node:readline";
import { setImmediate as nextTurn } from "node:timers/promises";
import { escapeControls } from "../model/index.js";
import type { GoldenChange } from "../script/goldens.js";
import { reviewTexts } from "../spec/review.js";

type Answer = "accept" | "reject" | "show" | "quit";

const ANSWERS = new Map<string | undefined, Answer>([
  ["a", "accept"],
  ["y", "accept"],
  ["r", "reject"],
  ["n", "reject"],
  ["s", "show"],
  ["q", "quit"],
]);
const QUESTION = "[a] accept  [r] reject  [s] show both screens  [q] reject the rest";

interface Terminal {
  say(text: string): Promise<void>;
  color: boolean;
  signal: AbortSignal;
}

/** Keys count only from now on, so none that was pressed earlier answers a question unseen. */
function nextAnswer(signal: AbortSignal): Promise<Answer> {
  const { stdin } = process;
  return new Promise((resolve) => {
    const finish = (answer: Answer): void => {
      stdin.off("keypress", onKey).off("end", quit);
      signal.removeEventListener("abort", quit);
      resolve(answer);
    };
    const quit = (): void => finish("quit");
    const onKey = (_: string, { name, ctrl, meta }: Key): void => {
      const answer = ctrl || meta ? undefined : ANSWERS.get(name);
      // In raw mode the terminal sends no signal.
      if (ctrl && name === "c") process.kill(process.pid, "SIGINT");
      else if (ctrl && name === "d") quit();
      else if (answer) finish(answer);
    };
    stdin.on("keypress", onKey).on("end", quit);
    signal.addEventListener("abort", quit);
    if (signal.aborted || stdin.readableEnded) quit();
  });
}

async function ask(change: GoldenChange, heading: string, terminal: Terminal): Promise<Answer> {
  const { say, color, signal } = terminal;
  const { difference, screens } = reviewTexts(change, color);
  let text = `${heading}\n${difference}`;
  for (;;) {
    const [answer] = await Promise.all([nextAnswer(signal), say(`\n${text}\n\n${QUESTION}`)]);
    if (answer !== "show") return answer;
    text = screens;
  }
}

/** Calls `accept` as each is accepted, so that an interruption loses no answer. */
export async function reviewGoldens(
  changes: readonly GoldenChange[],
  accept: (change: GoldenChange) => void,
  terminal: Terminal,
): Promise<void> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  const ignore = (): void => {};
  stdin.setRawMode(true).on("keypress", ignore).resume();
  try {
    // What was typed while the tests ran is read, and dropped, in the next whole turn.
    await nextTurn();
    await nextTurn();
    for (const [index, change] of changes.entries()) {
      const heading = escapeControls(`${change.path} (${index + 1} of ${changes.length})`);
      const answer = await ask(change, heading, terminal);
      if (answer === "quit") return;
      if (answer === "accept") accept(change);
      await terminal.say(answer === "accept" ? "Accepted" : "Rejected");
    }
  } finally {
    stdin.off("keypress", ignore).setRawMode(false).pause();
  }
}
