import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ENV_PROGRAM } from "../pty/prelude.js";
import type { Confined } from "./confined.js";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

/** Local sockets count as network here. The folder is a parameter, so that no path is read as rules. */
const PROFILE = `(version 1)
(deny default)
(allow file-read* process-exec process-fork sysctl-read pseudo-tty ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write* file-ioctl
  (subpath (param "ROOT"))
  (literal "/dev/null" "/dev/tty" "/dev/ptmx")
  (regex #"^/dev/(ttys|fd/)[0-9]+$"))`;

export const seatbeltFault = (): string | undefined =>
  existsSync(SANDBOX_EXEC) ? undefined : `The sandbox needs ${SANDBOX_EXEC}, which is missing`;

export function seatbelt({ command, root }: Confined): string[] {
  const temporary = join(root, "tmp");
  mkdirSync(temporary, { recursive: true });
  const confine = [SANDBOX_EXEC, "-D", `ROOT=${root}`, "-p", PROFILE];
  return [ENV_PROGRAM, `TMPDIR=${temporary}`, ...confine, ...command];
}
