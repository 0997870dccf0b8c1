// Checks that JavaScript makes with its runner's own matchers, on a string or an array.
import { readFileSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { to } from "../assert/claims.js";
import { onFile } from "../files/errors.js";
import { type Locator, LocatorError, type Pattern, quote } from "../model/index.js";
import type { Condition, Session } from "../session/index.js";
import type { Content } from "./parse-expect.js";

/** For what can change with no output on the terminal. */
const LOOK_EVERY = 20;
const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_QUOTED = 2000;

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
export function hasContent(text: string, content: Content): boolean {
  if ("equals" in content)
    return [text, text.replace(/(?<=[^\n])\n$/, "")].includes(content.equals);
  const { contains } = content;
  if (typeof contains === "string") return text.includes(contains);
  // As on a screen, `^` and `$` match at the ends of each line.
  return new RegExp(contains, `${contains.flags.replace("m", "")}m`).test(text.replace(/\n$/, ""));
}

export function stderrCondition(session: Session, contains: Pattern, negated: boolean): Condition {
  return {
    expected: `standard error ${to(negated)} ${describeContent({ contains })}`,
    holds: () => hasContent(session.stderr, { contains }) !== negated,
    found: () => `It is ${excerpt(session.stderr)}`,
    lookAgainIn: () => LOOK_EVERY,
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
    return hasContent(text, content) !== negated;
  };
  return {
    expected: `the file ${quote(name)} ${to(negated)} ${content ? describeContent(content) : "exist"}`,
    holds: () => onFile(path, "read", holds),
    found: () => found,
    lookAgainIn: () => LOOK_EVERY,
  };
}

const describeTable = (rows: string[][]): string =>
  rows.map((row) => `\n  [${row.map((cell) => quote(cell)).join(", ")}]`).join("");

/** Without exactly one match that holds a table it fails, even when negated. */
export function tableCondition(locator: Locator, table: string[][], negated: boolean): Condition {
  let found = "";
  const holds = (): boolean => {
    try {
      const rows = locator.table();
      found = `Wanted:${describeTable(table)}\nFound:${describeTable(rows)}`;
      return isDeepStrictEqual(rows, table) !== negated;
    } catch (error) {
      if (!(error instanceof LocatorError)) throw error;
      found =
        error.count === 1 ? "It holds no table" : `It has ${error.count} matches, and needs one`;
      return false;
    }
  };
  return { expected: `${locator} ${to(negated)} hold the table`, holds, found: () => found };
}
