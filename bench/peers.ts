import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

interface TuistorySession {
  type(text: string): Promise<void>;
  press(key: string): Promise<void>;
  writeRaw(data: string): void;
  waitForText(pattern: string | RegExp): Promise<string>;
  close(): void;
}

type Launch = (options: object) => Promise<TuistorySession>;

/** tuistory takes over 100 MB, so it is installed here when first needed, not with the project. */
export async function loadTuistory(): Promise<Launch> {
  const cwd = new URL("peers/", import.meta.url);
  if (!existsSync(new URL("node_modules/tuistory", cwd))) {
    execFileSync("npm", ["install", "--ignore-scripts", "--no-package-lock", "--no-audit"], {
      cwd,
      stdio: "inherit",
    });
  }
  return (await import(new URL("tuistory.js", cwd).href)).launchTerminal;
}
