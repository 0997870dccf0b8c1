import { spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import { SYSTEM_PATH } from "./command.js";
import { openSlave } from "./device.js";

/** How the kernel treats a terminal's input. */
export interface LineMode {
  /** The kernel edits a line, and the program gets it whole, after Enter. */
  canonical: boolean;
  /** The kernel shows what is typed. A password prompt is canonical with no echo. */
  echo: boolean;
  /** Outside canonical mode, the milliseconds after which a read gives up; 0 if it never does. */
  readTimeout: number;
}

const MILLISECONDS_PER_VTIME = 100;

/** Node has no tcgetattr(3), so this runs `stty` on a terminal. It gives what that printed. */
export function stty(descriptor: number, ...args: string[]): string | null {
  const { status, stdout } = spawnSync("stty", args, {
    env: { PATH: SYSTEM_PATH },
    stdio: [descriptor, "pipe", "ignore"],
    encoding: "latin1",
  });
  return status === 0 ? stdout.trim() : null;
}

/** Null if the terminal cannot be asked. */
export function readLineMode(slavePath: string): LineMode | null {
  const fd = openSlave(slavePath);
  if (fd === null) return null;
  const stdout = stty(fd, "-a");
  closeSync(fd);
  if (stdout === null) return null;
  const settings = new Set(stdout.split(/[\s;]+/));
  const canonical = settings.has("icanon");
  const vtime = Number(/\btime = (\d+)/.exec(stdout)?.[1] ?? 0);
  return {
    canonical,
    echo: settings.has("echo"),
    readTimeout: canonical ? 0 : vtime * MILLISECONDS_PER_VTIME,
  };
}
