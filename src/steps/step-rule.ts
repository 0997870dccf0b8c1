// Reads a step: the name of a verb, with its value unless it takes none.
import type { YamlValue } from "../files/yaml-value.js";
import { EXPECTATIONS } from "./expectations/index.js";
import { fields, list, Rule, word } from "./grammar.js";
import { SYNONYMS } from "./synonyms.js";
import { nothing, type Placed, type Verb } from "./verb.js";

export type Verbs = Record<string, Verb<object>>;

/** A value that names its own kind stands for a step of that verb. */
type Named<Kind, Value> = Value extends { kind: string } ? Value : Value & { kind: Kind };

export type ActionOf<Set> = {
  [Kind in keyof Set & string]: Set[Kind] extends { value: Rule<infer Value> }
    ? Named<Kind, Value>
    : never;
}[keyof Set & string];

/** Words that are a step only inside an `expect`. */
const CHECK_WORDS = [
  ...["text", "regex", "not", "pane"],
  ...Object.values(EXPECTATIONS).flatMap(({ chosenBy }) => chosenBy),
];

/** No verb: it is replaced by the steps that it names, before they are read. */
const use = word.about("The name of a list of steps under define.");

/** A value of a case may stand for anything, so an editor cannot judge a step that holds one. */
const AGAIN = { $ref: "#/definitions/withCase" };
const withCase = new Rule(
  {
    anyOf: [
      { type: "string", pattern: "^\\$\\{case\\.[\\w-]+\\}$" },
      { type: "array", contains: AGAIN },
      { type: "object", not: { additionalProperties: { not: AGAIN } } },
    ],
  },
  () => {},
).named("withCase");

export function stepsOf<Set extends Verbs>(verbs: Set, name: string) {
  const names = Object.keys(verbs);
  const rules = Object.fromEntries(
    Object.entries(verbs).map(([kind, { value, help }]) => [kind, value.about(help)]),
  );
  const bareNames = names.filter((kind) => rules[kind]?.schema.type === nothing.schema.type);
  const asMap = { ...fields("", { ...rules, use }).schema, minProperties: 1, maxProperties: 1 };
  const read = (yaml: YamlValue): object => {
    const { scalar } = yaml;
    if (typeof scalar === "string") {
      if (bareNames.includes(scalar)) return { kind: scalar, ...rules[scalar]?.read(yaml.empty) };
      if (!names.includes(scalar)) yaml.unknownName("step", scalar, names, SYNONYMS);
      yaml.fail(`${scalar} needs a value. Write it as ${scalar}: …`);
    }
    const example = 'type: "ls\\n"';
    for (const [key, value] of yaml.map(example)) {
      if (CHECK_WORDS.includes(key)) value.fail(`${key} belongs inside an expect: { ${key}: … }`);
      if (key === "timeout" || key === "poll")
        value.fail(`${key} belongs inside a wait or an expect: { …, ${key}: … }`);
    }
    const [first, second] = yaml.map(example, [...names, "use"], "step", SYNONYMS).values();
    second?.fail(`a step does one thing. Put a "- " before ${second.name}.`);
    if (!first) return yaml.fail("the step is empty");
    if (first.name === "use") return first.fail("use is for a file that has define");
    return { kind: first.name, ...rules[first.name]?.read(first) };
  };
  const step = new Rule({ anyOf: [{ enum: bareNames }, asMap, withCase.schema] }, read).to(
    (action, { position, source }) => ({ action, position, source }) as Placed<ActionOf<Set>>,
  );
  return list(step.named(name), "a step", "one step a line, each after a dash");
}
