// A rule both reads a YAML value and describes it in JSON Schema, so the two cannot drift apart.
import type { YamlValue } from "../files/yaml-value.js";

type Schema = Record<string, unknown>;
export type Rules = Record<string, Rule<unknown>>;
export type ValueOf<R> = R extends Rule<infer Value> ? Value : never;

export class Rule<Value> {
  constructor(
    readonly schema: Schema,
    readonly read: (yaml: YamlValue) => Value,
  ) {}

  /** An error from `convert` gets the value's place. `schema` says what more it checks. */
  to<const Next>(convert: (value: Value, yaml: YamlValue) => Next, schema?: Schema): Rule<Next> {
    const read = (yaml: YamlValue): Next => yaml.attempt(() => convert(this.read(yaml), yaml));
    return new Rule({ ...this.schema, ...schema }, read);
  }

  about(description: string, schema?: Schema): Rule<Value> {
    return new Rule({ description, ...this.schema, ...schema }, this.read);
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
}

export const text = new Rule({ type: "string" }, (yaml) => yaml.text());
export const flag = new Rule({ type: "boolean" }, (yaml) => yaml.boolean());
export const asTyped = new Rule({ type: ["string", "number", "boolean"] }, (y) => y.textAsTyped());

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
): Rule<{ [Key in keyof R]?: ValueOf<R[Key]> } & { [Key in Needed]: ValueOf<R[Key]> }> {
  const properties = Object.fromEntries(Object.entries(rules).map(([key, r]) => [key, r.schema]));
  return new Rule({ type: "object", properties, required, additionalProperties: false }, (yaml) => {
    const given = yaml.map(example, Object.keys(rules));
    for (const key of required) if (!given.has(key)) yaml.fail(lacks(yaml.name, key));
    const values = Array.from(given, ([key, value]) => [key, rules[key]?.read(value)]);
    return Object.fromEntries(values);
  });
}
