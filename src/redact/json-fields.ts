// What the structure of a JSON value says about the strings in it.

import { jsonIn } from "../files/unless.js";
import { MARKERS } from "./marker.js";
import { sensitivityOf } from "./rules/names.js";
import { isSecretValue } from "./rules/values.js";

export type Json = string | number | boolean | null | Json[] | { [name: string]: Json };
type Fields = Record<string, Json>;

export function isSecretField(name: string, value: Json): boolean {
  if (typeof value !== "string" && typeof value !== "number") return false;
  const sensitivity = name && sensitivityOf(name);
  return !!sensitivity && isSecretValue(sensitivity, "exact", String(value).replace(MARKERS, ""));
}

/** An item goes by the flag before it, as in a command's arguments, or else by its list's name. */
export function nameOfItem(items: Json[], index: number, listName: string): string {
  const before = items[index - 1];
  return typeof before === "string" && /^--[\w-]+$/.test(before) ? before : listName;
}

/** A `value` field goes by the `name` or `key` beside it, or else by its object's name. */
export function nameOfField(fields: Fields, key: string, objectName: string): string {
  if (!/^value$/i.test(key)) return key;
  const name = fields.name ?? fields.Name ?? fields.key ?? fields.Key;
  return typeof name === "string" ? name : objectName;
}

/**
 * An object as JSON text, for the rules that read one field by another. Strings that are texts of
 * their own are left empty: they are read by themselves, without the escapes.
 */
export function outlineOf(fields: Fields): string {
  return JSON.stringify(fields, (_, item) =>
    typeof item === "string" && /\s/.test(item) && /["\\\n]/.test(item) ? "" : item,
  );
}

/** What a stretch of JSON text spells, if it lies within one string or number. */
export function spelledBy(stretch: string): string | undefined {
  return jsonIn(`"${stretch}"`) as string | undefined;
}

/** A list of strings as the words of a shell command. Any other list has none. */
export function commandLine(items: Json[]): string[] {
  if (!items.every((item) => typeof item === "string")) return [];
  return items.map((item) => (/\s/.test(item) ? JSON.stringify(item) : item));
}
