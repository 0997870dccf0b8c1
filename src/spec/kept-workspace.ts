import { renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { onFile } from "../files/errors.js";
import { Temporary, uniqueName } from "../files/temporary.js";
import type { Session } from "../session/index.js";

/**
 * Saves a session's workspace, and the home beside it, from its close. A test may fail in the close
 * itself, so only afterwards is it known whether they are wanted.
 */
export class KeptWorkspace {
  readonly #name: string;
  #aside: Temporary | undefined;

  constructor(session: Session) {
    const root = dirname(session.workspace);
    this.#name = basename(session.workspace);
    session.observe({
      close: () => {
        const aside = new Temporary(dirname(root));
        try {
          renameSync(root, aside.path);
          this.#aside = aside;
        } catch {
          // The program removed it, and the test's result is no other for that.
          aside.remove();
        }
      },
    });
  }

  /** Gives it a name that nothing removes, and returns the workspace's new path. */
  keep(): string | undefined {
    const aside = this.#aside;
    if (!aside) return undefined;
    const kept = join(dirname(aside.path), `ghostspec-kept-${uniqueName()}`);
    onFile(kept, "write", () => renameSync(aside.path, kept));
    return join(kept, this.#name);
  }

  /** Harmless after `keep`. */
  remove(): void {
    this.#aside?.remove();
  }
}
