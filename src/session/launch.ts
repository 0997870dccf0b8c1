import { dirname, resolve } from "node:path";
import { chooseChecks } from "../checks/index.js";
import { Capabilities } from "../emulator/index.js";
import { refuseOtherKind } from "../files/own-kind.js";
import { childEnvironment } from "../pty/index.js";
import { CAST, DUMP, isCastName } from "../recording/kinds.js";
import { type ShellSetup, setUpShell } from "./child/shell-setup.js";
import { Workspace } from "./child/workspace.js";
import { type Environment, terminalVariables } from "./environment.js";
import type { SessionOptions } from "./options.js";
import { Outside } from "./outside/outside.js";

/** What a session's program starts with: its command, its directory and its variables. */
export class Launch {
  /** Absent for an app in memory. */
  readonly command: readonly string[] | undefined;
  readonly cwd: string | undefined;
  readonly variables: Environment;
  readonly workspace: Workspace | undefined;
  /** With `sandbox`, the folder that the program may write to. */
  readonly sandbox: string | undefined;
  /** The id in the marks of the shell, if it is one. */
  readonly shellId: string | undefined;
  /** Runs shell lines in the workspace, or else in the program's directory, with its variables. */
  readonly outside: Outside;
  readonly #shell: ShellSetup | undefined;

  constructor(options: SessionOptions) {
    const { capabilities = Capabilities.GHOSTTY, environment = {}, cwd, record, setup } = options;
    if (record) refuseOtherKind(record, isCastName(record) ? CAST : DUMP);
    const own = terminalVariables(capabilities, environment);
    this.outside = new Outside(() => ({
      cwd: this.workspace?.path ?? resolve(cwd ?? ""),
      env: childEnvironment(process.env, { ...this.workspace?.environment, ...own }),
    }));
    try {
      // A line such as `git init` must never meet the user's own files.
      const workspace =
        options.workspace ?? (setup === undefined && !options.sandbox ? undefined : {});
      this.workspace = workspace && new Workspace(workspace);
      this.sandbox = options.sandbox && this.workspace ? dirname(this.workspace.path) : undefined;
      this.cwd = this.workspace?.resolve("cwd", cwd ?? ".") ?? cwd;
      if (options.shell) {
        // The id is in the output, and a script must give the same recording each time.
        this.shellId = options.record ? "recorded" : Math.random().toString(36).slice(2, 10);
        const restores = chooseChecks(options.checks).some(({ name }) => name === "restore");
        this.#shell = setUpShell(options.shell, this.shellId, restores);
      }
      this.outside.startSetup([setup ?? []].flat(), options.deadline);
    } catch (error) {
      this.cleanUp();
      throw error;
    }
    this.command = this.#shell?.command ?? options.command;
    this.variables = { ...this.workspace?.environment, ...own, ...this.#shell?.environment };
  }

  /** Removes the temporary files, once the program is gone. */
  cleanUp(): void {
    this.outside.kill();
    this.workspace?.remove();
    this.#shell?.directory?.remove();
  }
}
