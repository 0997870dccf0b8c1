import { format, parse, resolve } from "node:path";
import { ScreenFile, type StoredScreen, type StoreMode } from "../assert/index.js";
import type { Secrets } from "./secrets.js";

/** `greet.spec.yml` keeps the screen named `greeted` in `greet.spec.greeted.txt`. */
export function goldenPath(file: string, labels: readonly string[]): string {
  const { dir, name } = parse(file);
  return format({ dir, base: [name, ...labels, "txt"].join(".") });
}

/** The goldens of one run. */
export class Goldens {
  readonly written: string[] = [];
  /** Those that a screen did not match. */
  readonly changed = new Set<string>();
  readonly #mode: StoreMode;
  /** Once a golden has passed it is only compared, or `-u` would pass tests that disagree on it. */
  readonly #settled = new Set<string>();

  constructor(mode: StoreMode) {
    this.#mode = mode;
  }

  /** `randomName` is that of the workspace, which no golden may hold. */
  at(path: string, secrets: Secrets | null, randomName?: string): StoredScreen {
    const file = (): ScreenFile =>
      new ScreenFile(path, this.#settled.has(resolve(path)) ? "compare" : this.#mode);
    const { mode, whenMissing } = file();
    const match: StoredScreen["match"] = (actual) => {
      if (secrets?.isIn(actual))
        throw new Error("The screen shows part of a secret. Give it a mask.");
      if (randomName && actual.includes(randomName)) {
        const advice = "Leave out its row, as in mask: { row: 1 }";
        throw new Error(`The workspace's path differs in each run. ${advice}\n\n${actual}`);
      }
      const stored = file();
      const result = stored.match(actual);
      if (stored.written) this.written.push(path);
      if (result.ok) this.#settled.add(resolve(path));
      else if (result.expected !== undefined) this.changed.add(path);
      return result;
    };
    return { mode, whenMissing, peek: () => file().peek(), match };
  }
}
