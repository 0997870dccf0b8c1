import { resolve } from "node:path";
import {
  checkOptionNames,
  checkPattern,
  isRecord,
  type Pattern,
  wrongArgument,
} from "../model/index.js";
import type { WaitOptions } from "../session/index.js";
import { type Content, fileCondition } from "./content.js";
import { failable } from "./failable.js";
import { type Call, type Pending, retry, sessionOf, WAIT_OPTIONS } from "./outcome.js";

export interface FileOptions extends WaitOptions {
  /** Text or a RegExp that is somewhere in the file. */
  contains?: Pattern;
}

export type FileArguments =
  [options?: FileOptions] | [text: Pattern | undefined, options?: WaitOptions];

function contentOf(text: Pattern | undefined, contains: Pattern | undefined): Content | undefined {
  if (text !== undefined && contains !== undefined)
    throw new TypeError("toHaveFile takes a text or the option contains, not both");
  if (typeof text === "string") return { equals: text };
  const part = text === undefined ? contains : text;
  if (part === undefined) return undefined;
  checkPattern(part);
  return { contains: failable(part) };
}

export function expectFile(call: Call, path: string, ...rest: FileArguments): Pending {
  const session = sessionOf(call);
  if (typeof path !== "string" || path === "" || path.includes("\0"))
    throw wrongArgument("The first argument of toHaveFile", "a path", path);
  const [text, options = {}] = (isRecord(rest[0]) ? [undefined, rest[0]] : rest) as [
    Pattern?,
    FileOptions?,
  ];
  checkOptionNames("toHaveFile", options, ["contains", ...WAIT_OPTIONS]);
  const { contains, ...wait } = options;
  const file = resolve(session.directory, path);
  return retry(call, fileCondition(path, file, contentOf(text, contains), call.negated), wait);
}
