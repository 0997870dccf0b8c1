// Checks of text that is not on the screen: a file, a pipe, or the output of a command.
import { readFileSync, statSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { onFile } from "../files/errors.js";
import { type Pattern, quote } from "../model/index.js";
import type { Condition } from "../session/index.js";
import { to } from "./claims.js";
import { matchesInText } from "./numbers.js";

/** Files and pipes change with no output on the terminal, so they are polled, in milliseconds. */
const POLL_INTERVAL = 20;
const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_QUOTED = 2000;

/** What a whole text must be, or must have in it. */
export type Content = { equals: string } | { contains: Pattern };

export const excerpt = (text: string): string =>
  text.length > MAX_QUOTED
    ? `${quote(text.slice(0, MAX_QUOTED))} and ${text.length - MAX_QUOTED} more characters`
    : quote(text);

/** Completes "Expected it to …". */
export function describeContent(content: Content): string {
  if ("equals" in content) return `be ${excerpt(content.equals)}`;
  return `${typeof content.contains === "string" ? "contain" : "match"} ${quote(content.contains)}`;
}

/** The newline that ends a text may be left out of what is expected. */
export function hasContent(text: string, content: Content, absence = false): boolean {
  if ("equals" in content)
    return [text, text.replace(/(?<=[^\n])\n$/, "")].includes(content.equals);
  const { contains } = content;
  const searched = typeof contains === "string" ? text : text.replace(/\n$/, "");
  const has = (text: string): boolean => !matchesInText(text, contains, absence).next().done;
  // A colour may start or end inside the words.
  return has(searched) || (absence && has(stripVTControlCharacters(searched)));
}

/** `name` is the pipe's, as in "standard error", and `read` gives what it has carried so far. */
export function pipeCondition(
  name: string,
  read: () => string,
  content: Content,
  negated: boolean,
): Condition {
  return {
    expected: `${name} ${to(negated)} ${describeContent(content)}`,
    holds: () => hasContent(read(), content, negated) !== negated,
    found: () => `It is ${excerpt(read())}`,
    lookAgainIn: () => POLL_INTERVAL,
  };
}

/** What a missing file holds is unknown, so a check of its text fails even when negated. */
export function fileCondition(
  name: string,
  path: string,
  content: Content | undefined,
  negated: boolean,
): Condition {
  let found = "";
  const holds = (): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false });
    found = stats ? "" : `There is no ${quote(path)}`;
    if (!content) return !!stats !== negated;
    if (!stats) return false;
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
      found = stats.isFile() ? "It is larger than the limit of 64 MiB" : "It is not a plain file";
      return false;
    }
    const text = readFileSync(path, "utf8");
    found = `It is ${excerpt(text)}`;
    return hasContent(text, content, negated) !== negated;
  };
  return {
    expected: `the file ${quote(name)} ${to(negated)} ${content ? describeContent(content) : "exist"}`,
    holds: () => onFile(path, "read", holds),
    found: () => found,
    lookAgainIn: () => POLL_INTERVAL,
  };
}
