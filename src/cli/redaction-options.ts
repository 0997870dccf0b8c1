import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import { FileError, onFile } from "../files/errors.js";
import { decodeText } from "../files/text.js";
import { repositoryOf } from "../publish/project.js";
import type { RedactionOptions } from "../redact/detector.js";
import { repeated } from "./define-command.js";
import { UsageError } from "./errors.js";

export interface RedactionFlags {
  pattern?: string[];
  patterns?: string[];
  root?: string[];
}

export function withRedactionFlags(command: Command): Command {
  return command
    .option("--pattern <regex>", "also mask what this matches (repeatable)", repeated)
    .option("--patterns <file>", "a file of such patterns, one a line (repeatable)", repeated)
    .option("--root <directory>", "also mask this as a repository's root (repeatable)", repeated);
}

/** The flags again, as they can be given from any directory. */
export function redactionArguments({ pattern = [], patterns = [], root = [] }: RedactionFlags) {
  return [
    ...pattern.map((source) => `--pattern=${source}`),
    ...patterns.map((path) => `--patterns=${resolve(path)}`),
    ...root.map((path) => `--root=${resolve(path)}`),
  ];
}

/** JavaScript accepts these and reads them as other text, so the secret would get through. */
const MISREAD: [syntax: RegExp, cause: string][] = [
  [/^\/.+\/(?:i|gi?m?|ig)$/, "leave out the slashes and flags, and begin with (?i) to ignore case"],
  [
    /\[:\^?(?:alnum|alpha|blank|digit|graph|lower|print|punct|space|upper|word|xdigit):\]/,
    "JavaScript has no POSIX classes, so write \\d or [a-z]",
  ],
  [
    /(?<!\\)(?:\\\\)*\\[AZzhKQ]/,
    "JavaScript has none of the escapes \\A, \\Z, \\z, \\h, \\K and \\Q",
  ],
];

/** The error gives the cause alone, since a pattern may spell out a secret. */
function compile(source: string, fail: (cause: string) => Error): RegExp {
  const [, misread] = MISREAD.find(([syntax]) => syntax.test(source)) ?? [];
  if (misread) throw fail(`not read as it is meant: ${misread}`);
  const ignoresCase = source.startsWith("(?i)");
  try {
    // Without `u`, \p{…} would silently match nothing. With it, a needless escape is an error.
    const flags = `m${ignoresCase ? "i" : ""}${/\\[pPu]\{/.test(source) ? "u" : ""}`;
    return new RegExp(ignoresCase ? source.slice(4) : source, flags);
  } catch (error) {
    throw fail(`not a regular expression: ${(error as Error).message.split(": ").at(-1)}`);
  }
}

function readPatterns(path: string): RegExp[] {
  const lines = decodeText(onFile(path, "read", () => readFileSync(path))).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    const source = line.trim();
    const fail = (cause: string): Error => new FileError(path, `line ${index + 1}: ${cause}`);
    // A pattern misread in silence would let its secret through.
    if (/[\0\ufffd]/.test(source)) throw fail("not UTF-8");
    return source === "" || source.startsWith("#") ? [] : [compile(source, fail)];
  });
}

/** The roots are those of the repositories that hold the working directory and the files. */
export function redactionOptions(flags: RedactionFlags, files: string[] = []): RedactionOptions {
  const given = (flags.pattern ?? []).map((source, index) =>
    compile(source, (cause) => new UsageError(`--pattern number ${index + 1} is ${cause}`)),
  );
  const repositories = [".", ...files.map(dirname)].flatMap((path) => repositoryOf(path) ?? []);
  return {
    patterns: [...given, ...(flags.patterns ?? []).flatMap(readPatterns)],
    roots: [...repositories, ...(flags.root ?? []).map((path) => resolve(path))],
    homes: [homedir()],
  };
}
