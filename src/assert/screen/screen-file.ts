import { existsSync } from "node:fs";
import { writeFileAtomically } from "../../files/atomic-write.js";
import { displayPath } from "../../files/paths.js";
import { readText } from "../../files/text.js";
import type { StoredScreen, StoreMode } from "./stored-screen.js";

/** The largest screen, with another style in each cell, takes less. */
const MAX_BYTES = 128 * 1024 * 1024;

/** One screen in a text file of its own. */
export class ScreenFile implements StoredScreen {
  readonly path: string;
  readonly mode: StoreMode;
  readonly whenMissing = "none is stored in CI. Run the spec locally and commit the file.";
  /** What `match` would have the file hold. It gets there by `store`, once the test has passed. */
  draft: string | undefined;

  constructor(path: string, mode: StoreMode) {
    this.path = path;
    this.mode = mode;
  }

  /** The format has no blank lines and no blanks at a line's end, so an editor's are dropped. */
  peek(): string | undefined {
    if (!existsSync(this.path)) return undefined;
    const lines = readText(this.path, MAX_BYTES).split("\n");
    return lines.flatMap((line) => line.trimEnd() || []).join("\n");
  }

  match(actual: string): ReturnType<StoredScreen["match"]> {
    const expected = this.peek();
    const writes = expected === undefined ? this.mode !== "compare" : this.mode === "update";
    if (writes && expected !== actual) this.draft = actual;
    return { ok: writes || expected === actual, name: displayPath(this.path), expected };
  }

  /** Writes the draft, and says whether there was one. */
  store(): boolean {
    if (this.draft === undefined) return false;
    writeFileAtomically(this.path, `${this.draft}\n`);
    return true;
  }
}
