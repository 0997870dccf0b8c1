import { escapeControls, quote } from "./escape.js";
import { didYouMean } from "./suggest.js";
import { abbreviate } from "./wording.js";

// Not instanceof, which fails across the realms of a test runner.
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

export const isRegExp = (value: unknown): value is RegExp => kindOf(value) === "RegExp";

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null)?.then === "function";

/** An object with named members: not an array, a Map, a promise or a function. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  kindOf(value) === "Object";

/** Completes "…, not " in an error about a wrong argument. */
export function describeGiven(value: unknown): string {
  if (typeof value === "string") return quote(abbreviate(value));
  if (isRegExp(value)) return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return escapeControls(String(value));
  const kind = kindOf(value);
  if (kind === "Object" || kind === "Array") return `an ${kind.toLowerCase()}`;
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/** As in: `name must be wanted, not what was given`. */
export function wrongArgument(name: string, wanted: string, given: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${describeGiven(given)}`);
}

/** Refuses a value of another type. `undefined` passes, as an option that was left out. */
export function checkOptional(
  name: string,
  value: unknown,
  type: "boolean" | "string" | "number" | "function",
): void {
  if (value === undefined || typeof value === type) return;
  throw wrongArgument(name, type === "boolean" ? "true or false" : `a ${type}`, value);
}

export function checkBoolean(name: string, value: unknown): void {
  checkOptional(name, value, "boolean");
}

/** Refuses a misspelt option, or options that are no object: both would be silently ignored. */
export function checkOptionNames(owner: string, options: object, names: readonly string[]): void {
  if (!isRecord(options)) {
    throw new TypeError(
      `${owner} takes an object such as { ${names.slice(0, 3).join(", ")} }, not ${describeGiven(options)}`,
    );
  }
  for (const name of Object.keys(options)) {
    if (names.includes(name)) continue;
    const hint = didYouMean(name, names) || ` It takes ${names.join(", ")}.`;
    throw new TypeError(`${owner} has no option ${quote(name)}.${hint}`);
  }
}
