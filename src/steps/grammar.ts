// A rule both reads a YAML value and describes it in JSON Schema, so the two cannot drift apart.
import type { YamlValue } from "../files/yaml-value.js";
import { DEFINITION, type Schema } from "./schema.js";
import { SYNONYMS } from "./synonyms.js";

export type Rules = Record<string, Rule<unknown>>;
export type ValueOf<R> = R extends Rule<infer Value> ? Value : never;
export type Values<R extends Rules> = { [Key in keyof R]?: ValueOf<R[Key]> };

export class Rule<Value> {
  constructor(
    readonly schema: Schema,
    readonly read: (yaml: YamlValue) => Value,
  ) {}

  /** An error from `convert` gets the value's place. `schema` says what more it checks. */
  to<const Next>(convert: (value: Value, yaml: YamlValue) => Next, schema?: Schema): Rule<Next> {
    const read = (yaml: YamlValue): Next => yaml.attempt(() => convert(this.read(yaml), yaml));
    return new Rule(schema ? { ...this.#open, ...schema } : this.schema, read);
  }

  /** The text that an editor shows for the value. */
  about(description: string, schema?: Schema): Rule<Value> {
    return new Rule({ ...this.#open, description, ...schema }, this.read);
  }

  /** Has the schema hold this rule once, under a name, however often it is used. */
  named(name: string): Rule<Value> {
    return new Rule({ $ref: `#/definitions/${name}`, [DEFINITION]: this.schema }, this.read);
  }

  nonEmpty(this: Rule<Value & { length: number }>, fault: string): Rule<Value> {
    const schema = this.schema.type === "array" ? { minItems: 1 } : { minLength: 1 };
    return this.to((value, yaml) => (value.length > 0 ? value : yaml.fail(fault)), schema);
  }

  /** Reads with `other` the values that `when` picks. */
  or<Other>(when: (yaml: YamlValue) => boolean, other: Rule<Other>): Rule<Value | Other> {
    const read = (yaml: YamlValue): Value | Other => (when(yaml) ? other : this).read(yaml);
    return new Rule({ anyOf: [this.schema, other.schema] }, read);
  }

  /** A schema that takes more keywords. Those beside a `$ref` would be ignored. */
  get #open(): Schema {
    return this.schema.$ref ? { allOf: [this.schema] } : this.schema;
  }
}

export const text = new Rule({ type: "string" }, (yaml) => yaml.text());
export const flag = new Rule({ type: "boolean" }, (yaml) => yaml.boolean());
export const asTyped = new Rule({ type: ["string", "number", "boolean"] }, (y) => y.textAsTyped());

export const isMap = (yaml: YamlValue): boolean => yaml.isMap;
export const isList = (yaml: YamlValue): boolean => yaml.isList;

/** Any scalar as it was typed, so that `007`, `no` and `~` are text. */
export const word = new Rule(asTyped.schema, (yaml) =>
  yaml.scalar === null
    ? yaml.word() || yaml.wrongType("text", 'A "#" starts a comment, unless it is in quotes.')
    : yaml.word(),
);

export const oneOf = <const Name extends string>(
  noun: string,
  names: readonly Name[],
): Rule<Name> =>
  word.to(
    (name, yaml) => names.find((known) => known === name) ?? yaml.unknownName(noun, name, names),
    { enum: names },
  );

/** One item, or a list of at least one. */
export const several = <Item>(item: Rule<Item>, name: string): Rule<Item[]> =>
  item
    .to((one): Item[] => [one])
    .or(isList, list(item, name, "").nonEmpty(`the list needs ${name}`));

/** A map with keys of the user's choice. Nothing at all is an empty one. */
export const dictionary = <Item>(item: Rule<Item>, example: string): Rule<Record<string, Item>> =>
  new Rule({ type: ["object", "null"], additionalProperties: item.schema }, (yaml) => {
    const given = yaml.scalar === null ? [] : [...yaml.map(example)];
    return Object.fromEntries(given.map(([key, value]) => [key, item.read(value)]));
  });

export const whole = (minimum: number, maximum: number): Rule<number> =>
  new Rule({ type: "integer", minimum, maximum }, (yaml) => yaml.wholeNumber(minimum, maximum));

export const list = <Item>(item: Rule<Item>, name: string, example: string): Rule<Item[]> =>
  new Rule({ type: "array", items: item.schema }, (y) => y.list(name, example).map(item.read));

/** A map of these keys and no other. `example` shows a good one in errors. */
export function fields<R extends Rules, Needed extends keyof R & string = never>(
  example: string,
  rules: R,
  required: Needed[] = [],
  lacks = (name: string, key: string) => `${name} needs ${key}. Write it as ${example}`,
): Rule<Values<R> & { [Key in Needed]: ValueOf<R[Key]> }> {
  const properties = Object.fromEntries(Object.entries(rules).map(([key, r]) => [key, r.schema]));
  return new Rule({ type: "object", properties, required, additionalProperties: false }, (yaml) => {
    const given = yaml.map(example, Object.keys(rules), "key", SYNONYMS);
    for (const key of required) if (!given.has(key)) yaml.fail(lacks(yaml.name, key));
    const values = Array.from(given, ([key, value]) => [key, rules[key]?.read(value)]);
    return Object.fromEntries(values);
  });
}

/** The text of a schema file for a whole document. */
export function schemaFile(title: string, { schema }: Rule<unknown>): string {
  const definitions: Schema = {};
  const hoist = (part: unknown): unknown =>
    JSON.parse(JSON.stringify(part), (_, value) => {
      if (!value?.[DEFINITION]) return value;
      definitions[value.$ref.split("/").at(-1)] = value[DEFINITION];
      return { $ref: value.$ref };
    });
  const $schema = "http://json-schema.org/draft-07/schema#";
  return JSON.stringify({ $schema, title, ...(hoist(schema) as Schema), definitions });
}
