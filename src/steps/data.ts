// Reads what a caller sent, or what a session did, with the rules that read a file.
import { join } from "node:path";
import { LineCounter, Pair, parse, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { YamlError, YamlValue } from "../files/yaml-value.js";
import { isRecord } from "../model/index.js";
import type { Rule } from "./grammar.js";
import { alternatives, type Schema } from "./schema.js";

function nodeOf(data: unknown): unknown {
  if (Array.isArray(data)) return Object.assign(new YAMLSeq(), { items: data.map(nodeOf) });
  if (!isRecord(data)) {
    const source = data === null || data === undefined ? "" : String(data);
    return Object.assign(new Scalar(data ?? null), { source });
  }
  const given = Object.entries(data).filter(([, value]) => value !== undefined);
  const items = given.map(([key, value]) => new Pair(nodeOf(key), nodeOf(value)));
  return Object.assign(new YAMLMap(), { items });
}

/** `name` is what errors call the data, and paths in it are relative to `directory`. */
export function readData<Value>(
  rule: Rule<Value>,
  data: unknown,
  name: string,
  directory = ".",
): Value {
  const path = join(directory, "call");
  const file = { path, text: "", lines: new LineCounter(), anchored: new Map() };
  try {
    return rule.read(new YamlValue(file, nodeOf(data), name, 0));
  } catch (error) {
    // It has no place that the caller could look up.
    throw error instanceof YamlError ? new Error(error.reason) : error;
  }
}

function fromText(text: string, choices: Schema[], name: string): unknown {
  const takes = (type: string): boolean => choices.some((one) => one.type === type);
  if (takes("integer") && /^-?\d+$/.test(text)) return Number(text);
  const isSwitch = takes("boolean") || choices.some(({ enum: names }) => names?.includes(true));
  if (isSwitch && /^(true|false)$/.test(text)) return text === "true";
  const takesText = choices.some(({ type, pattern }) => type?.includes("string") && !pattern);
  if (takesText || !(takes("array") || takes("object")) || !/^\s*[[{]/.test(text)) return text;
  try {
    // Every scalar stays text, so that `007` in a table is those three digits.
    return typed(parse(text, { schema: "failsafe", logLevel: "error" }), { anyOf: choices }, name);
  } catch (error) {
    throw new Error(`${name} is not valid YAML: ${(error as Error).message.split("\n")[0]}`);
  }
}

/**
 * Gives text the type that the schema wants there, since a flag has only text and a tool's field only
 * one type. A list or a map may be written as YAML. Where any text is allowed, text stays text.
 */
export function typed(data: unknown, schema: Schema, name: string): unknown {
  const choices = alternatives(schema);
  if (typeof data === "string") return fromText(data, choices, name);
  if (Array.isArray(data)) {
    const items = choices.find((one) => one.items)?.items ?? {};
    return data.map((item) => typed(item, items, name));
  }
  if (!isRecord(data)) return data;
  const properties = choices.find((one) => one.properties)?.properties ?? {};
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [
      key,
      typed(value, (Object.hasOwn(properties, key) && properties[key]) || {}, key),
    ]),
  );
}
