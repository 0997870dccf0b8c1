// A full-screen program hides the URL that `exec --web` printed, so each run leaves it where only
// this user can read it. A project's folder would not do, since a program may serve or upload that.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasEnded } from "../files/leftovers.js";
import { unlessThrown } from "../files/unless.js";
import { escapeControls } from "../model/index.js";
import { secureDirectory, sessionDirectory } from "../remote/socket/directory.js";

const NAME = /^web-(\d+)-\d+\.url$/;

/** Returns the way to take it away again. */
export function keepUrl(url: string, command: readonly string[]): () => void {
  const directory = sessionDirectory();
  secureDirectory(directory);
  const path = join(directory, `web-${process.pid}-${new URL(url).port}.url`);
  writeFileSync(path, `${url}  ${escapeControls(command.join(" "))}\n`, { mode: 0o600 });
  return () => rmSync(path, { force: true });
}

/** A line for each page that is being served, with its URL and its command. */
export function keptUrls(): string[] {
  const directory = sessionDirectory();
  secureDirectory(directory);
  return readdirSync(directory).flatMap((name) => {
    const pid = NAME.exec(name)?.[1];
    if (!pid) return [];
    const path = join(directory, name);
    if (!hasEnded(Number(pid))) return unlessThrown(() => readFileSync(path, "utf8")) ?? [];
    rmSync(path, { force: true });
    return [];
  });
}
