import { format, parse, resolve } from "node:path";
import { ScreenFile, type StoredScreen, type StoreMode } from "../assert/index.js";
import { displayPath } from "../files/paths.js";
import type { Compared } from "../trace/stored-step.js";

/** `greet.spec.yml` keeps the screen named `greeted` in `greet.spec.greeted.txt`. */
export function goldenPath(file: string, labels: readonly string[]): string {
  const { dir, name } = parse(file);
  return format({ dir, base: [name, ...labels, "txt"].join(".") });
}

/** A golden that an update writes. A new one has no `expected`. */
export interface GoldenChange {
  path: string;
  actual: string;
  expected?: string;
}

/** A golden whose new screen waits for a review. Other tests must agree with that screen. */
class HeldFile extends ScreenFile {
  constructor(
    path: string,
    readonly held: string,
  ) {
    super(path, "compare");
  }

  override peek(): string {
    return this.held;
  }
}

/** The goldens of one run. */
export class Goldens {
  readonly written: string[] = [];
  /** Those that a screen did not match. */
  readonly changed = new Set<string>();
  /** Once a golden has passed it is only compared, or `-u` would pass tests that disagree on it. */
  readonly settled = new Set<string>();

  /** What was written in place of another screen. */
  readonly replaced: Required<GoldenChange>[] = [];
  /** Changes that are not written unless they are accepted, by absolute path. */
  readonly held = new Map<string, GoldenChange>();

  constructor(
    readonly mode: StoreMode,
    readonly reviewed = false,
  ) {}

  accept({ path, actual }: GoldenChange): void {
    const file = new ScreenFile(path, "update");
    file.match(actual);
    if (file.store()) this.written.push(path);
    this.held.delete(resolve(path));
  }

  fileAt(path: string): ScreenFile {
    const held = this.held.get(resolve(path));
    if (held) return new HeldFile(path, held.actual);
    return new ScreenFile(path, this.settled.has(resolve(path)) ? "compare" : this.mode);
  }
}

/** The goldens as one test sees them. What it would store reaches no file until it has passed. */
export class GoldenDrafts {
  readonly #goldens: Goldens;
  /** The screen that has passed for each path. */
  readonly #screens = new Map<string, string>();
  readonly #changes = new Map<string, Required<GoldenChange>>();

  constructor(goldens: Goldens) {
    this.#goldens = goldens;
  }

  at(path: string): StoredScreen {
    const file = (): ScreenFile => this.#goldens.fileAt(path);
    const earlier = this.#screens.get(path);
    const match: StoredScreen["match"] = (actual) => {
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
    const replacing = (compared: Compared): void =>
      void this.#changes.set(path, { ...compared, path });
    return { mode: earlier === undefined ? mode : "compare", whenMissing, peek, match, replacing };
  }

  /** The changes that this test needs, and that nobody has accepted. */
  get held(): GoldenChange[] {
    return [...this.#screens.keys()].flatMap((path) => this.#goldens.held.get(resolve(path)) ?? []);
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
      const { reviewed, held, written, replaced } = this.#goldens;
      const { path, draft } = file;
      const change = this.#changes.get(path);
      if (reviewed && draft !== undefined)
        held.set(resolve(path), change ?? { path, actual: draft });
      else if (file.store()) {
        written.push(path);
        if (change) replaced.push(change);
      }
      this.#goldens.settled.add(resolve(path));
    }
  }
}
