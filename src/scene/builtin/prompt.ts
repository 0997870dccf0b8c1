import { isDeepStrictEqual } from "node:util";
import type { Snapshot } from "../../model/index.js";
import type {
  EncodedInput,
  Keyboard,
  Scene,
  SceneConfig,
  SceneContinuation,
  SceneEvent,
  SceneInput,
} from "../contract.js";
import { encodeAnswer } from "./questions/answers.js";
import { clackPrompt } from "./questions/clack-menu.js";
import { lineQuestion } from "./questions/line-question.js";
import { listBelowQuestion, numberedMenu } from "./questions/numbered-menu.js";
import { commandOf } from "./questions/permission.js";
import { pointerMenu } from "./questions/pointer-menu.js";
import type { Question, Recogniser } from "./questions/question.js";
import { View } from "./questions/view.js";
import { SpinnerWatch } from "./spinner.js";

const RECOGNISERS: Recogniser[] = [
  lineQuestion,
  numberedMenu,
  listBelowQuestion,
  clackPrompt,
  pointerMenu,
];

/** One asking of a question. The object lasts while the highlight moves. */
interface Asking {
  question: Question;
  command: string | null;
  columns: number;
}

class PromptScene implements Scene {
  readonly name = "prompt";
  readonly priority = 50;
  readonly #spinners = new SpinnerWatch();
  #asking: Asking | null = null;
  #spinner: string | null = null;

  get state(): string | null {
    if (this.#asking) return `prompt(${this.#asking.command ? "permission" : "question"})`;
    return this.#spinner === null ? null : "prompt(busy)";
  }

  detect(snapshot: Snapshot): SceneEvent[] | null {
    this.#asking = null;
    this.#spinner = null;
    const events = this.#read(snapshot);
    return this.state === null ? null : events;
  }

  continue(snapshot: Snapshot): SceneContinuation | null {
    const events = this.#read(snapshot);
    if (this.state !== null) return { events, firm: true };
    return events.length > 0 ? { events, firm: true, done: true } : null;
  }

  encodeInput(input: SceneInput, keyboard?: Keyboard): EncodedInput {
    const asking = this.#asking;
    const current = () => (asking && this.#asking === asking ? asking.question : null);
    return encodeAnswer(input, current, keyboard);
  }

  #read(snapshot: Snapshot): SceneEvent[] {
    const view = new View(snapshot);
    let question: Question | null = null;
    for (const recognise of RECOGNISERS) question ??= recognise(view);

    const events: SceneEvent[] = [];
    const spinner = question ? null : this.#spinners.read(view);
    if (spinner !== this.#spinner) {
      events.push({ type: "indicator_changed", active: spinner !== null, text: spinner ?? "" });
    }
    this.#spinner = spinner;
    if (question) return [...events, ...this.#ask(view, question)];
    this.#asking = null;
    return events;
  }

  #ask(view: View, question: Question): SceneEvent[] {
    const { linesOffset, cols: columns } = view.snapshot;
    const asking = this.#asking;
    const command = commandOf(view, question);
    const reflowed = linesOffset === null || columns !== asking?.columns;
    const same =
      asking?.question.question === question.question &&
      asking.command === command &&
      (reflowed || asking.question.row === question.row);
    const choice = choiceOf(question);
    const changed = !same || !isDeepStrictEqual(choice, choiceOf(asking.question));
    this.#asking = Object.assign(same ? asking : {}, { question, command, columns });
    if (!changed) return [];
    if (command && !same) {
      return [{ type: "permission_required", command, description: question.question, ...choice }];
    }
    const type = same ? "last_question_updated" : "question_created";
    return [{ type, question: question.question, ...choice }];
  }
}

function choiceOf({ options, selected }: Question): Pick<Question, "options" | "selected"> {
  return selected === undefined ? { options } : { options, selected };
}

/** Yes/no questions, menus, permission prompts and spinners. */
export function promptScene(_config: Partial<SceneConfig> = {}): Scene {
  return new PromptScene();
}
