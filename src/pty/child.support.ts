import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { childEnvironment, type ExitStatus, type PtyOptions, spawnPty } from "./index.js";
import { canWatch } from "./procfs.js";

export const onLinux = process.platform === "linux";
export const watched = canWatch();

/** Starts a child that is closed when the test ends, and collects what it prints. */
export function start(command: string[], options: Partial<PtyOptions> = {}) {
  const chunks: Uint8Array[] = [];
  const bytes = () => Buffer.concat(chunks);
  let status: ExitStatus | undefined;
  let changed = () => {};
  const pty = spawnPty({
    command,
    env: childEnvironment(process.env, {}),
    columns: 80,
    rows: 24,
    onData(chunk) {
      chunks.push(chunk);
      changed();
    },
    onExit(exit) {
      status = exit;
      changed();
    },
    ...options,
  });
  onTestFinished(() => pty.close());
  const nextEvent = () =>
    new Promise<void>((resolve) => {
      changed = resolve;
    });
  return {
    pty,
    bytes,
    text: () => bytes().toString(),
    type: (text: string) => pty.write(Buffer.from(text)),
    async exit(): Promise<ExitStatus> {
      while (!status) await nextEvent();
      return status;
    },
    async printed(pattern: RegExp): Promise<RegExpExecArray> {
      for (;;) {
        const match = pattern.exec(bytes().toString());
        if (match) return match;
        if (status) throw new Error(`Exited without printing ${pattern}: ${bytes()}`);
        await nextEvent();
      }
    },
  };
}

export function shell(script: string, options: Partial<PtyOptions> = {}) {
  return start(["sh", "-c", script], options);
}

export function node(script: string, options: Partial<PtyOptions> = {}) {
  return start([process.execPath, "-e", script], options);
}

/** The state's letter, or "" once it is gone. Not from `stat`, which is what our own code reads. */
export function stateOf(pid: number): string {
  if (!onLinux)
    return `${spawnSync("ps", ["-o", "stat=", "-p", `${pid}`]).stdout}`.trim().charAt(0);
  try {
    return /^State:\s+(\w)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? "";
  } catch {
    return "";
  }
}

export function living(pids: number[]): number[] {
  return pids.filter((pid) => !["", "Z", "X"].includes(stateOf(pid)));
}

export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ghostspec-pty-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
