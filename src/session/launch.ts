import { Capabilities } from "../emulator/index.js";
import { refuseOtherKind } from "../files/own-kind.js";
import { CAST, DUMP, isCastName } from "../recording/kinds.js";
import { type ShellSetup, setUpShell } from "./child/shell-setup.js";
import { Workspace } from "./child/workspace.js";
import { type Environment, terminalVariables } from "./environment.js";
import type { SessionOptions } from "./options.js";

/** What a session's program starts with: its command, its directory and its variables. */
export class Launch {
  /** Absent for an app in memory. */
  readonly command: readonly string[] | undefined;
  readonly cwd: string | undefined;
  readonly variables: Environment;
  readonly workspace: Workspace | undefined;
  /** The id in the marks of the shell, if it is one. */
  readonly shellId: string | undefined;
  readonly #shell: ShellSetup | undefined;

  constructor(options: SessionOptions) {
    const { capabilities = Capabilities.GHOSTTY, environment = {}, cwd, record } = options;
    if (record) refuseOtherKind(record, isCastName(record) ? CAST : DUMP);
    const own = terminalVariables(capabilities, environment);
    try {
      this.workspace = options.workspace && new Workspace(options.workspace);
      this.cwd = this.workspace?.resolve("cwd", cwd ?? ".") ?? cwd;
      if (options.shell) {
        // The id is in the output, and a script must give the same recording each time.
        this.shellId = options.record ? "recorded" : Math.random().toString(36).slice(2, 10);
        this.#shell = setUpShell(options.shell, this.shellId);
      }
    } catch (error) {
      this.cleanUp();
      throw error;
    }
    this.command = this.#shell?.command ?? options.command;
    this.variables = { ...this.workspace?.environment, ...own, ...this.#shell?.environment };
  }

  /** Removes the temporary files, once the program is gone. */
  cleanUp(): void {
    this.workspace?.remove();
    this.#shell?.directory?.remove();
  }
}
