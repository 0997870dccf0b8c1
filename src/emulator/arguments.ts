import { inspect } from "node:util";
import { checkOptionNames, escapeControls } from "../model/index.js";

/** The error for a wrong argument. `wanted` is a sentence without its full stop. */
export function wrongArgument(wanted: string, given: unknown): TypeError {
  const shown =
    typeof given === "string"
      ? JSON.stringify(given.slice(0, 40))
      : inspect(given, { depth: 0, maxArrayLength: 4, maxStringLength: 40, breakLength: Infinity });
  return new TypeError(`${wanted}, not ${escapeControls(shown.slice(0, 80))}`);
}

/** An object of named values. An array, a Map or a Buffer is none, and would be read as empty. */
export function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function checkOptions(
  owner: string,
  options: unknown,
  names: readonly string[],
  example: string,
): void {
  if (!isRecord(options))
    throw wrongArgument(`${owner} takes an object such as ${example}`, options);
  checkOptionNames(owner, options, names);
}
