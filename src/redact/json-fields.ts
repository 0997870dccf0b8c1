// What the structure of a JSON value says about the strings in it.
import { MARKERS } from "./marker.js";
import { sensitivityOf } from "./rules/names.js";
import { isSecretValue } from "./rules/values.js";

export type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

export function isSecretField(name: string, value: Json): boolean {
  if (typeof value !== "string" && typeof value !== "number") return false;
  const sensitivity = name && sensitivityOf(name);
  return !!sensitivity && isSecretValue(sensitivity, "exact", String(value).replace(MARKERS, ""));
}

/** In a command's arguments, a value goes by the flag before it. */
export function flagBefore(items: Json[], index: number): string {
  const before = items[index - 1];
  return typeof before === "string" && /^--[\w-]+$/.test(before) ? before : "";
}

/** In `{ name, value }`, the value goes by that name. */
export function nameIn(fields: { [name: string]: Json }, key: string): string {
  const name = /^value$/i.test(key) && (fields.name ?? fields.Name ?? fields.key ?? fields.Key);
  return typeof name === "string" ? name : key;
}

/** A list of strings as the words of a shell command. Any other list has none. */
export function commandLine(items: Json[]): string[] {
  if (!items.every((item) => typeof item === "string")) return [];
  return items.map((item) => (/\s/.test(item) ? JSON.stringify(item) : item));
}
