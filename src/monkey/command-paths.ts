// The program starts in a new workspace, where `app.py` would mean nothing. So a word of its command
// that names a file here, and none there, becomes that file's full path.
import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { unlessThrown } from "../files/unless.js";

const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|tsx|ruby|perl|php|lua|(?:ba|z|da)?sh|java)$/;

export interface Places {
  /** The directory that the command was written for. */
  here: string;
  /** Whether the workspace will have a file of this name. */
  inWorkspace(name: string): boolean;
  sandbox: boolean;
}

/** For each word, the path that it stands for, if it is one. */
export function pathsOf(command: readonly string[], places: Places): (string | undefined)[] {
  const { here, inWorkspace, sandbox } = places;
  const script = INTERPRETER.test(basename(command[0] ?? ""))
    ? command.findIndex((word, index) => index > 0 && !word.startsWith("-"))
    : -1;
  return command.map((word, index) => {
    if (word.startsWith("/")) return undefined;
    const path = resolve(here, word);
    if (index === 0) return word.includes("/") && existsSync(path) ? path : undefined;
    // With no sandbox, an editor would be handed the user's own file.
    if (inWorkspace(word) || !(sandbox || index === script)) return undefined;
    const stats = unlessThrown(() => statSync(path));
    return stats?.isFile() || (stats && word.includes("/")) ? path : undefined;
  });
}
