// A step as the `session` command and MCP give it.
import { defined } from "../files/unless.js";
import { readData, typed } from "./data.js";
import { fields, Rule } from "./grammar.js";
import { type StepAction, steps, VERBS } from "./step.js";
import type { CallForm, Fields } from "./verb.js";

/** The verbs that a caller can use, with the help to show for each. */
export const CALL_FORMS: Record<string, CallForm & { help: string }> = Object.fromEntries(
  Object.entries(VERBS).flatMap(([kind, { call, help }]) =>
    call ? [[kind, { ...call, help: call.help ?? help }]] : [],
  ),
);

/** `written` is a step as YAML writes it: its verb, and that verb's value. */
export function readStep(written: Fields, directory?: string): StepAction {
  const [step] = readData(steps, [written], "steps", directory);
  return step?.action as StepAction;
}

/** The step that a call stands for. It has yet to be read. */
export function stepOfCall(kind: string, form: CallForm, given: Fields): Fields {
  const { schema } = fields("", form.fields);
  const anything = new Rule({}, () => {});
  const known = Object.fromEntries(Object.keys(form.fields).map((key) => [key, anything]));
  const required = Array.from(form.words.matchAll(/<(\w+)/g), ([, key]) => key as string);
  const lacks = (name: string, key: string): string => `${name} needs ${key}`;
  readData(fields("", known, required, lacks), given, kind);
  const value = form.step(typed(defined(given), schema, kind) as Fields);
  // As JSON, since nothing that was left out may show in a saved spec.
  return JSON.parse(JSON.stringify({ [kind]: value }));
}
