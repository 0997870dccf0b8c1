import { accessSync, constants, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { onFile } from "./errors.js";
import { Temporary, withTemporary } from "./temporary.js";
import { unlessThrown } from "./unless.js";

/** What /tmp really is on macOS. */
const SHORT = "/private/tmp".length;

const systemFolder = (): string => onFile(tmpdir(), "write", () => realpathSync(tmpdir()));

function make(folder: Temporary): Temporary {
  try {
    onFile(folder.path, "write", () => mkdirSync(folder.path, 0o700));
    return folder;
  } catch (error) {
    folder.remove();
    throw error;
  }
}

/** It throws unless a program that is written there can be run. */
function usableTmp(): string {
  const tmp = realpathSync("/tmp");
  withTemporary(tmp, (path) => {
    writeFileSync(path, "", { mode: 0o700, flag: "wx" });
    accessSync(path, constants.X_OK);
  });
  return tmp;
}

/**
 * Makes a folder among the system's temporary files that only this user can enter. Its path is the
 * real one, so it holds in any working directory, and is what a program's getcwd gives on macOS.
 */
export const makeScratchFolder = (): Temporary => make(new Temporary(systemFolder()));

/**
 * The same, for a path that programs show. It is as long on every machine, since no mask can undo
 * how a program has wrapped, cut or aligned it. So /tmp stands in for a TMPDIR that is too long.
 */
export function makeShownFolder(): Temporary {
  const usual = systemFolder();
  const parent = usual.length > SHORT ? (unlessThrown(usableTmp) ?? usual) : usual;
  return make(new Temporary(parent, Math.max(0, SHORT - parent.length)));
}
