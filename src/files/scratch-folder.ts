import { mkdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { onFile } from "./errors.js";
import { Temporary } from "./temporary.js";

/** What /tmp really is on macOS. */
const MACOS_TMP = "/private/tmp";
const MACOS_DEFAULT = /^\/private\/var\/folders\/[^/]+\/[^/]+\/T$/;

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

/**
 * Makes a folder among the system's temporary files that only this user can enter. Its path is the
 * real one, so it holds in any working directory, and is what a program's getcwd gives on macOS.
 */
export const makeScratchFolder = (): Temporary => make(new Temporary(systemFolder()));

/**
 * The same, for a path that programs show. No mask can undo how a program has wrapped, cut or aligned
 * it, so it has one length under every system's default. A TMPDIR that the user chose is obeyed.
 */
export function makeShownFolder(): Temporary {
  const usual = systemFolder();
  const parent = MACOS_DEFAULT.test(usual) ? MACOS_TMP : usual;
  return make(new Temporary(parent, Math.max(0, MACOS_TMP.length - parent.length)));
}
