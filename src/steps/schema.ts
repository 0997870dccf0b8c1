// The part of JSON Schema that rules use, and ways to look into it.

export const DEFINITION = "$definition";

export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: readonly unknown[];
  pattern?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  anyOf?: Schema[];
  allOf?: Schema[];
  /** What `$ref` names, until a schema file moves it to its definitions. */
  [DEFINITION]?: Schema;
  [keyword: string]: unknown;
}

/** The shapes that a value may have, the usual one first. */
export function alternatives(schema: Schema): Schema[] {
  const inner = schema[DEFINITION] ?? schema.allOf?.[0];
  return inner ? alternatives(inner) : (schema.anyOf?.flatMap(alternatives) ?? [schema]);
}

export function descriptionOf(schema: Schema): string | undefined {
  const inner = schema[DEFINITION] ?? schema.allOf?.[0];
  return schema.description ?? (inner && descriptionOf(inner));
}

/** The one type that a flag or a tool's field offers for a value: that of its usual shape. */
export function singleType(schema: Schema): Schema & { type: string } {
  const [first = {}, ...others] = alternatives(schema);
  const { type = first.const === true ? "boolean" : "string" } = first;
  const isClosed = others.length === 0 && first.enum?.every((one) => typeof one === "string");
  return {
    ...first,
    type: typeof type === "string" ? type : "string",
    enum: isClosed ? first.enum : undefined,
  };
}
