// Values and calls as TypeScript source.
import { defined } from "../files/unless.js";
import { type LocatorData, locatorCode } from "../model/index.js";

/** Source text, as opposed to a value that is to be quoted. */
export class Code {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

const INVISIBLE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function code(value: unknown): string {
  if (value instanceof Code) return value.source;
  if (value instanceof RegExp) return String(value).replace(INVISIBLE, escaped);
  if (Array.isArray(value)) return `[${value.map(code).join(", ")}]`;
  if (typeof value !== "object" || value === null)
    return String(JSON.stringify(value)).replace(INVISIBLE, escaped);
  const members = membersOf(value);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

const membersOf = (value: object): string[] =>
  Object.entries(defined(value)).map(
    ([name, one]) => `${/^[A-Za-z]\w*$/.test(name) ? name : `[${code(name)}]`}: ${code(one)}`,
  );

/** A call. Options with nothing in them are left out. */
export function callCode(callee: string, args: readonly unknown[], options: object = {}): string {
  const all = membersOf(options).length > 0 ? [...args, options] : args;
  return `${callee}(${all.map(code).join(", ")})`;
}

export const awaited = (...call: Parameters<typeof callCode>): string =>
  `await ${callCode(...call)};`;

/** With no links, it is the session. */
export const subjectCode = (links: LocatorData): string =>
  links.length > 0 ? `session.${locatorCode(links)}` : "session";

export const targetCode = (target: unknown): unknown =>
  Array.isArray(target) ? new Code(subjectCode(target)) : target;

/** A saved test defines `variable`, which fails for one that is not set. */
export const variableCode = (name: string): Code => new Code(callCode("variable", [name]));
