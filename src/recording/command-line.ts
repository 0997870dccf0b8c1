import type { RecordingHeader } from "./types.js";

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command as a shell would take it. An asciicast's is stored that way already. */
export function commandLine({ format, command }: RecordingHeader): string {
  return (format === "asciicast" ? command : command.map(shellWord)).join(" ");
}
