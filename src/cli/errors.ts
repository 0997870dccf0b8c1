import { escapeControls } from "../model/escape.js";
import { clearProgress } from "./progress.js";

export const EXIT = { failure: 1, usage: 2 } as const;

/** The command line is wrong, whatever the files hold. Exits 2, where any other error exits 1. */
export class UsageError extends Error {}

/** A message on stderr. Line breaks stay, and no other control character does. */
export function note(message: string): void {
  clearProgress();
  process.stderr.write(`${message.split("\n").map(escapeControls).join("\n")}\n`);
}

export function warn(message: string): void {
  note(`ghostspec: warning: ${message}`);
}

/** Prints an error and sets the exit code, but lets the command go on to its next file. */
export function reportError(error: unknown): void {
  const detail = process.env.GHOSTSPEC_DEBUG ? "stack" : "message";
  note(`ghostspec: ${error instanceof Error ? error[detail] : String(error)}`);
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
