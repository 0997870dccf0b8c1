import type { EncodedInput, InputAction, Keyboard, SceneInput } from "../../contract.js";
import { DEFAULT_KEYBOARD } from "../../keyboard.js";
import type { Moved, Question, Typed } from "./question.js";

const LATE_FRAME = 200;

/** The question being answered as it is now, or `null` once it has gone. */
type Current = () => Question | null;

/**
 * With a live keyboard, each key waits for the effect of the one before, so that Enter is pressed
 * only on the right option. Without one, all the keys are worked out from the screen as it is.
 */
export function encodeAnswer(input: SceneInput, current: Current, live?: Keyboard): EncodedInput {
  const question = current();
  if (!question) return null;
  const { answer, options } = question;
  const named = (label: string): number =>
    options.findIndex((option) => option.label.toLowerCase() === label.toLowerCase());
  const index = input.type === "select" ? input.index : named(input.content);

  if (answer.type === "pressed") {
    const typed = input.type === "text" ? input.content.toLowerCase() : undefined;
    const key = answer.keys[index] ?? answer.keys.find((one) => one === typed);
    return key === undefined ? null : (live ?? DEFAULT_KEYBOARD).key(key);
  }
  if (answer.type === "typed") {
    const text = answer.keys[index] ?? (input.type === "text" ? input.content : null);
    return text === null ? null : typeAnswer(text, answer, current, live);
  }
  const label = options[index]?.label;
  if (label !== undefined && answer.disabled[index]) return null;
  if (!live) return label === undefined ? null : countKeys(question, answer, index);
  if (label !== undefined) return new Walk(current, live, label, index).step();
  return input.type === "text" ? new Walk(current, live, input.content, null).step() : null;
}

function typeAnswer(text: string, answer: Typed, current: Current, live?: Keyboard): InputAction[] {
  const keyboard = live ?? DEFAULT_KEYBOARD;
  const enter = keyboard.key("Enter");
  // Some programs act on the first key, and Enter would then answer whatever they ask next.
  const keys = [text, live && text.length === 1 ? { next: () => (current() ? enter : []) } : enter];
  if (answer.unseen) {
    // Waiting lets a complaint be seen to go, so that the next one is a new asking.
    const then = live && current()?.complaint ? [{ next: () => keys }] : keys;
    return [keyboard.key("Ctrl+u"), ...then];
  }
  const erasing = Array.from(answer.typed, () => keyboard.key("Backspace"));
  if (!live || erasing.length === 0) return [...erasing, ...keys];
  // Blanks at the end do not show, and nothing after the cursor is erased.
  const next = (): EncodedInput => {
    const left = current()?.answer;
    const shrank = left?.type === "typed" && left.typed.length < answer.typed.length;
    return shrank ? typeAnswer(text, left, current, live) : null;
  };
  return [...erasing, { next }];
}

function countKeys({ selected = 0 }: Question, answer: Moved, index: number): InputAction[] {
  const [from, to] = index < selected ? [index, selected] : [selected + 1, index + 1];
  const presses = to - from - answer.disabled.slice(from, to).filter(Boolean).length;
  const arrow = DEFAULT_KEYBOARD.key(answer.keys[index < selected ? 0 : 1]);
  return [...Array<string>(presses).fill(arrow), ...submit(answer, index, DEFAULT_KEYBOARD)];
}

function submit({ ticked }: Moved, index: number, keyboard: Keyboard): string[] {
  return (ticked?.[index] === false ? ["Space", "Enter"] : ["Enter"]).map((key) =>
    keyboard.key(key),
  );
}

/** Moves the highlight to a label, through the pages of a long menu if need be. */
class Walk {
  readonly #current: Current;
  readonly #keyboard: Keyboard;
  readonly #label: string;
  readonly #seen = new Set<string>();
  /** Equal labels are told apart by their index, for as long as the page stays the same. */
  readonly #origin: { page: string; index: number | null };
  #searching: 0 | 1 = 1;
  #waited = false;
  #usesOtherKeys = false;

  constructor(current: Current, keyboard: Keyboard, label: string, index: number | null) {
    this.#current = current;
    this.#keyboard = keyboard;
    this.#label = label.toLowerCase();
    this.#origin = { page: pageOf(current()), index };
  }

  step(): EncodedInput {
    const question = this.#current();
    if (question?.answer.type !== "moved") return null;
    const { answer, selected = 0 } = question;
    const page = pageOf(question);
    const target = (page === this.#origin.page ? this.#origin.index : null) ?? this.#find(question);
    if (target === selected) {
      return answer.disabled[target] ? null : submit(answer, target, this.#keyboard);
    }
    const place = `${selected} ${page}`;
    if (this.#seen.has(place) && !this.#waited) {
      // What was painted may have been an animation, with the move still to come.
      this.#waited = true;
      return [{ sleep: LATE_FRAME }, { next: () => this.step() }];
    }
    this.#waited = false;
    if (this.#seen.has(place) && answer.otherKeys && !this.#usesOtherKeys) {
      this.#usesOtherKeys = true;
      this.#seen.clear();
    }
    if (this.#seen.has(place)) {
      // The menu came round or stopped. One that stops may still have the label further up.
      if (target >= 0 || this.#searching === 0) return null;
      this.#searching = 0;
      this.#seen.clear();
    }
    this.#seen.add(place);
    const direction = target < 0 ? this.#searching : target < selected ? 0 : 1;
    const keys = (this.#usesOtherKeys && answer.otherKeys) || answer.keys;
    return [this.#keyboard.key(keys[direction]), { next: () => this.step() }];
  }

  /** Without colour, a hint cannot be told from the label that it follows when highlighted. */
  #find({ options, selected = 0 }: Question): number {
    const labels = options.map(({ label }) => label.toLowerCase());
    if (labels[selected] === this.#label) return selected;
    const exact = labels.indexOf(this.#label);
    return exact < 0 && labels[selected]?.startsWith(`${this.#label} (`) ? selected : exact;
  }
}

function pageOf(question: Question | null): string {
  return question?.options.map(({ label }) => label).join("\n") ?? "";
}
