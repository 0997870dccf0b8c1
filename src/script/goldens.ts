import { format, parse, resolve } from "node:path";
import { ScreenFile, type StoredScreen, type StoreMode } from "../assert/index.js";
import { displayPath } from "../files/paths.js";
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
  /** Once a golden has passed it is only compared, or `-u` would pass tests that disagree on it. */
  readonly settled = new Set<string>();

  constructor(readonly mode: StoreMode) {}

  fileAt(path: string): ScreenFile {
    return new ScreenFile(path, this.settled.has(resolve(path)) ? "compare" : this.mode);
  }
}

/** The goldens as one test sees them. What it would store reaches no file until it has passed. */
export class GoldenDrafts {
  readonly #goldens: Goldens;
  /** The screen that has passed for each path. */
  readonly #screens = new Map<string, string>();

  constructor(goldens: Goldens) {
    this.#goldens = goldens;
  }

  /** `randomName` is that of the workspace, which no golden may hold. */
  at(path: string, secrets: Secrets | null, randomName?: string): StoredScreen {
    const file = (): ScreenFile => this.#goldens.fileAt(path);
    const earlier = this.#screens.get(path);
    const match: StoredScreen["match"] = (actual) => {
      if (secrets?.isIn(actual))
        throw new Error("The screen shows part of a secret. Give it a mask.");
      if (randomName && actual.includes(randomName)) {
        const advice = "Leave out its row, as in mask: { row: 1 }";
        throw new Error(`The workspace's path differs in each run. ${advice}\n\n${actual}`);
      }
      const result =
        earlier === undefined
          ? file().match(actual)
          : { ok: earlier === actual, name: displayPath(path), expected: earlier };
      if (result.ok) this.#screens.set(path, actual);
      else if (result.expected !== undefined) this.#goldens.changed.add(path);
      return result;
    };
    const { mode, whenMissing } = file();
    const peek = (): string | undefined => earlier ?? file().peek();
    return { mode: earlier === undefined ? mode : "compare", whenMissing, peek, match };
  }

  /** Stores all or nothing. It throws if a test that ran alongside has stored another screen. */
  store(): void {
    const files = Array.from(this.#screens, ([path, screen]) => {
      const file = this.#goldens.fileAt(path);
      if (file.match(screen).ok) return file;
      this.#goldens.changed.add(path);
      const cause = "another test has just passed with a different screen under this name";
      throw new Error(`${displayPath(path)}: ${cause}. This one has:\n\n${screen}`);
    });
    for (const file of files) {
      if (file.store()) this.#goldens.written.push(file.path);
      this.#goldens.settled.add(resolve(file.path));
    }
  }
}
