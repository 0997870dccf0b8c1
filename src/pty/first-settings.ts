import { SYSTEM_PATH } from "./command.js";
import { spawnPty } from "./process.js";

let first: Promise<string[] | null> | undefined;

/** The settings that every new terminal has: those that a program which does nothing leaves. */
export function firstSettings(): Promise<string[] | null> {
  first ??= new Promise<string[] | null>((resolve) => {
    const child = spawnPty({
      command: ["true"],
      env: { PATH: SYSTEM_PATH },
      columns: 80,
      rows: 24,
      keepSettings: true,
      onData: () => {},
      onExit: () => void child.close().then(() => resolve(child.settingsLeft)),
    });
  }).catch((error: unknown) => {
    // The machine may have room for a process next time.
    first = undefined;
    throw error;
  });
  return first;
}
