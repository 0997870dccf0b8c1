// A terminal's settings (termios), as a list of the words that `stty` takes: `-echo`, `intr ^C`.
import { closeSync } from "node:fs";
import { openSlave } from "./device.js";
import { stty } from "./line-mode.js";

/** They describe the line and the window, which no program is expected to put back. */
const NOT_SETTINGS = /^(speed|[io]speed|rows|columns|line)\b/;

/** Null if the terminal cannot be asked. */
export function readSettings(slavePath: string): string[] | null {
  const fd = openSlave(slavePath);
  if (fd === null) return null;
  const printed = stty(fd, "-a");
  closeSync(fd);
  if (printed === null) return null;
  const words = printed.split(/;\s*|\n/).flatMap((part) => {
    if (NOT_SETTINGS.test(part)) return [];
    return part.includes(" = ") ? part.replace(" = ", " ") : part.split(" ").filter(Boolean);
  });
  // Only reads outside canonical mode obey these, and programs that use them often leave them.
  return words.filter((word) => !/^(min|time) /.test(word));
}
