import { readFileSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Step } from "../../trace/stored-step.js";

const FRAME = /^\s+at (?:async )?(?:.*? \()?((?:file:\/\/)?\/.*?)(?:\?[^/]*)?:(\d+):\d+\)?$/gm;
const MAX_CODE_LENGTH = 300;

/** Finds the spec's own line in a stack trace, which vitest has already mapped to its source. */
export class SourceLines {
  readonly #root: string;
  readonly #ownDirectories: string[];
  readonly #files = new Map<string, string[]>();

  /** `ownDirectories` hold ghostspec's code, which is outside node_modules when it is linked. */
  constructor(root: string, ownDirectories: string[]) {
    this.#root = root;
    this.#ownDirectories = ownDirectories;
  }

  find(stack: string | undefined): Pick<Step, "location" | "code"> {
    for (const [, place = "", line] of stack?.matchAll(FRAME) ?? []) {
      const path = isAbsolute(place) ? place : fileURLToPath(place);
      if (this.#isLibrary(path)) continue;
      const code = this.#linesOf(path)[Number(line) - 1]?.trim().slice(0, MAX_CODE_LENGTH);
      return { location: `${relative(this.#root, path)}:${line}`, code };
    }
    return {};
  }

  #isLibrary(path: string): boolean {
    if (path.includes("/node_modules/")) return true;
    return !/\.test\.\w+$/.test(path) && this.#ownDirectories.some((own) => path.startsWith(own));
  }

  #linesOf(path: string): string[] {
    let lines = this.#files.get(path);
    try {
      lines ??= readFileSync(path, "utf8").split("\n");
    } catch {
      // The location alone is still of use.
      lines = [];
    }
    this.#files.set(path, lines);
    return lines;
  }
}
