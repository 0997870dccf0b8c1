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
import { checkConfig } from "./config.js";
import { encodeAnswer } from "./questions/answers.js";
import { clackPrompt } from "./questions/clack-menu.js";
import { colorMenu } from "./questions/color-menu.js";
import { dialogQuestion } from "./questions/dialog.js";
import { fuzzyFinder } from "./questions/fuzzy-finder.js";
import { keyConfirm } from "./questions/key-confirm.js";
import { lineQuestion } from "./questions/line-question.js";
import { listBelowQuestion, numberedMenu } from "./questions/numbered-menu.js";
import { commandOf } from "./questions/permission.js";
import { plainQuestion } from "./questions/plain-question.js";
import { pointerMenu } from "./questions/pointer-menu.js";
import type { Question, Recogniser } from "./questions/question.js";
import { isSecretField, secretQuestion } from "./questions/secret.js";
import { statusQuestion } from "./questions/status-question.js";
import { View } from "./questions/view.js";
import { firstIndex, rowAt, screenStart } from "./rows.js";
import { SpinnerWatch } from "./spinner.js";

const RECOGNISERS: Recogniser[] = [
  lineQuestion,
  numberedMenu,
  listBelowQuestion,
  clackPrompt,
  pointerMenu,
  keyConfirm,
  secretQuestion,
  fuzzyFinder,
  dialogQuestion,
  colorMenu,
  statusQuestion,
  plainQuestion,
];

/** One asking of a question. The object lasts while the highlight moves. */
interface Asking {
  question: Question;
  command: string | null;
  snapshot: Snapshot;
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

  encodeSearch(label: string, keyboard: Keyboard): EncodedInput {
    if (this.#asking?.question.answer.type !== "moved") return null;
    return this.encodeInput({ type: "text", content: label }, keyboard);
  }

  #read(snapshot: Snapshot): SceneEvent[] {
    const view = new View(snapshot);
    let question: Question | null = null;
    for (const recognise of RECOGNISERS)
      question ??= recognise(view, this.#asking?.question ?? null);
    if (question && isSecretField(view, question)) question.secret = true;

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
    const { snapshot } = view;
    const asking = this.#asking;
    const command = commandOf(view, question);
    const same = asking?.command === command && isSameAsking(asking, question, snapshot);
    const choice = choiceOf(question);
    const changed = !same || !isDeepStrictEqual(choice, choiceOf(asking.question));
    this.#asking = Object.assign(same ? asking : {}, { question, command, snapshot });
    if (!changed) return [];
    if (command && !same) {
      return [{ type: "permission_required", command, description: question.question, ...choice }];
    }
    const type = same ? "last_question_updated" : "question_created";
    return [{ type, question: question.question, ...choice }];
  }
}

/** The same words on another row are a new question, unless the old one has merely moved. */
function isSameAsking(asking: Asking, question: Question, snapshot: Snapshot): boolean {
  const { row, question: text, answer, complaint } = asking.question;
  if (text !== question.question || (question.complaint && !complaint)) return false;
  if (row === question.row || snapshot.linesOffset === null) return true;
  if (answer.type !== "moved") return false;
  // A menu is painted afresh when lines are logged above it, or when it is taller than the screen.
  const leftBehind = rowAt(snapshot, row).text;
  if (row < screenStart(asking.snapshot))
    return leftBehind === rowAt(asking.snapshot, row).text && question.row < screenStart(snapshot);
  return row >= firstIndex(snapshot) && !leftBehind.includes(text.slice(0, 10));
}

/** What an event says of the options. It has no member that is `undefined`. */
function choiceOf({ options, selected, secret }: Question) {
  return { options, ...(selected !== undefined && { selected }), ...(secret && { secret }) };
}

/** Yes/no questions, menus, dialogs, passwords, permission prompts and spinners. */
export function promptScene(config: Partial<SceneConfig> = {}): Scene {
  checkConfig("promptScene", config);
  return new PromptScene();
}
