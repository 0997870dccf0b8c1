import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessThrown } from "../files/unless.js";
import { stepLines } from "./source-span.js";
import type { Step } from "./stored-step.js";

/** A path starts with `/`, with `C:\` or with `\\server`. */
const FRAME =
  /^\s+at (?:async )?(?:.*? \()??((?:file:\/\/|[A-Za-z]:)?[/\\].*?)(?:\?[^/\\]*)?:(\d+):\d+\)?$/gm;
const MAX_LINE_LENGTH = 300;

/** Our code is outside node_modules when it is linked. This file is two folders deep, built or not. */
const OWN_DIRECTORIES = ["src/", "dist/"].map((name) =>
  fileURLToPath(new URL(`../../${name}`, import.meta.url)),
);

function isLibrary(path: string): boolean {
  if (/[/\\]node_modules[/\\]/.test(path)) return true;
  return !/\.test\.\w+$/.test(path) && OWN_DIRECTORIES.some((own) => path.startsWith(own));
}

/** The spec's own line in a stack trace, which the runner has already mapped to its source. */
export function specPlace(stack: string | undefined): { path: string; line: number } | undefined {
  for (const [, place = "", line] of stack?.matchAll(FRAME) ?? []) {
    const path = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!isLibrary(path)) return { path, line: Number(line) };
  }
  return undefined;
}

export class SourceLines {
  readonly #root: string;
  readonly #files = new Map<string, string[]>();

  constructor(root: string) {
    this.#root = root;
  }

  /** With `alone`, the code is only the line that the stack names. */
  find(stack: string | undefined, alone = false): Pick<Step, "location" | "code"> {
    const place = specPlace(stack);
    if (!place) return {};
    const [all, at] = [this.#linesOf(place.path), place.line - 1];
    const lines = alone ? [all[at]?.trim() ?? ""] : stepLines(all, at, /\.ya?ml$/.test(place.path));
    const code = lines.map((line) => line.slice(0, MAX_LINE_LENGTH)).join("\n") || undefined;
    return { location: `${relative(this.#root, place.path)}:${place.line}`, code };
  }

  #linesOf(path: string): string[] {
    // If it cannot be read, the location alone is still of use.
    const read = () => unlessThrown(() => readFileSync(path, "utf8").split("\n"));
    const lines = this.#files.get(path) ?? read() ?? [];
    this.#files.set(path, lines);
    return lines;
  }
}
