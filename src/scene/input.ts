import { CONTROLS, isRecord, wrongArgument } from "../model/index.js";
import type { Answer, QuestionOption, SceneInput } from "./contract.js";

/** A line longer than 4,095 bytes is cut by a terminal in canonical mode. */
const MAX_TEXT_BYTES = 4000;

/** Returns a clean copy of an answer, which may have come from outside the program. */
export function checkInput(input: unknown): SceneInput {
  const { type, content, index } = (input ?? {}) as Record<string, unknown>;
  if (type === "select") {
    if (typeof index === "number" && Number.isSafeInteger(index) && index >= 0) {
      return { type, index };
    }
    throw new TypeError('The "index" of a select input must be a whole number from 0');
  }
  if (type !== "text") {
    throw new TypeError(
      'An input is { "type": "text", "content" } or { "type": "select", "index" }',
    );
  }
  if (typeof content !== "string") {
    throw new TypeError('The "content" of a text input must be a string');
  }
  if (Buffer.byteLength(content) > MAX_TEXT_BYTES) {
    throw new RangeError(`The "content" of a text input is limited to ${MAX_TEXT_BYTES} bytes`);
  }
  // Control characters would act as keys.
  return { type, content: content.replace(CONTROLS, "") };
}

/** As `checkInput`, for what may also be a choice by label. */
export function checkAnswer(answer: unknown): Answer {
  if (!isRecord(answer) || answer.type !== "choose") return checkInput(answer);
  const { label } = answer;
  if (typeof label === "string" && label.trim() !== "") return { type: "choose", label };
  throw wrongArgument("The label to choose", "text", label);
}

/** The indexes of the options with this label, or else with it in another case, or as a description. */
export function optionsNamed(options: readonly QuestionOption[], name: string): number[] {
  const same = (text = ""): boolean => text.toLowerCase() === name.toLowerCase();
  const where = (test: (option: QuestionOption) => boolean): number[] =>
    options.flatMap((option, index) => (test(option) ? index : []));
  const found = [
    where(({ label }) => label === name),
    where(({ label }) => same(label)),
    where(({ description }) => same(description)),
    // A question that shows `[y/n]` calls those options Yes and No.
    where(({ label }) => /^(yes|no)$/i.test(label) && same(label[0])),
  ];
  return found.find((indexes) => indexes.length > 0) ?? [];
}
