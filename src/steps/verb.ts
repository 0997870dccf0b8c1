// What the definition of a verb holds. `verbs/` has one for each, and every front end is made from them.
import type { StoredScreen } from "../assert/index.js";
import type { YamlPosition } from "../files/yaml-value.js";
import type { AttachedScenes } from "../scene/attach.js";
import type { CallSite, InputAction, Session, SessionOptions } from "../session/index.js";
import { Rule, type Rules } from "./grammar.js";
import type { Waits } from "./waits.js";

/** A step that has been read. `kind` names its verb. */
export interface Placed<Action extends { kind: string } = { kind: string }> {
  action: Action;
  position: YamlPosition;
  source: string;
}

/** What a front end gives a step to run with. */
export interface StepContext {
  session: Session;
  site: CallSite;
  /** Aborted when the caller has stopped waiting. */
  signal?: AbortSignal;
  waits: Waits;
  /** Input goes through here, so that a demo can pace it and a kept session can save it. */
  send(input: InputAction): Promise<void>;
  /** Call it before reaching the program in any other way. */
  beforeInput(): Promise<void>;
  scenes(): Promise<AttachedScenes>;
  golden(name: string): StoredScreen;
  warn(warning: string): void;
  /** Runs a step inside this one. */
  run(step: Placed): Promise<void>;
}

export type Fields = Record<string, unknown>;

/** A verb as the `session` command and MCP take it: flat, so that each field can be a flag. */
export interface CallForm {
  /** In place of the verb's own. */
  help?: string;
  /** These give the types and the help. The step that they make is what is validated. */
  fields: Rules;
  /** The fields that the command's words fill, as in `<direction> [text]` or `<keys...>`. */
  words: string;
  /** The one field that MCP offers, in place of a map of them all. */
  main?: string;
  /** The verb's value, as YAML writes it. */
  step(given: Fields): unknown;
}

export interface Verb<Value> {
  help: string;
  value: Rule<Value>;
  /** Why it cannot work in a session with these options. */
  needs?(value: Value, options: SessionOptions): string | undefined;
  run(value: Value, context: StepContext): unknown;
  /** As TypeScript statements, in which `session`, `scenes` and `expect` are known. */
  code?(value: Value): string;
  /** A shorter way to write the same value in YAML. */
  brief?(written: unknown): unknown;
  /** Without it, the verb is for files alone. It needs `code`, since a call can be saved. */
  call?: CallForm;
}

export const defineVerb = <Value extends object>(verb: Verb<Value>): Verb<Value> => verb;

/** A verb that is one action of a session. */
export function defineInput<Input extends InputAction>(
  verb: Omit<Verb<Input>, "run" | "needs"> & { code(input: Input): string },
): Verb<{ input: Input }> {
  return {
    ...verb,
    value: verb.value.to((input) => ({ input })),
    run: ({ input }, { send }) => send(input),
    code: ({ input }) => verb.code(input),
  };
}

/** The value of a verb that is written as its name alone. */
export const nothing: Rule<object> = new Rule({ type: "null" }, (yaml) =>
  yaml.scalar === null ? {} : yaml.fail(`${yaml.name} takes no value`),
);

export const NO_WORDS: CallForm = { fields: {}, words: "", step: () => null };

/** The call of a verb whose value is one word. */
export const oneWord = (name: string, rule: Rule<unknown>, others: Rules = {}): CallForm => ({
  fields: { [name]: rule, ...others },
  words: `<${name}>`,
  main: Object.keys(others).length === 0 ? name : undefined,
  step: (given) => given[name],
});

/** Writes a locator that is only some text as that text. */
export const textAlone = (written: unknown): unknown =>
  Object.keys(Object(written)).join() === "text" && typeof Object(written).text === "string"
    ? Object(written).text
    : written;
