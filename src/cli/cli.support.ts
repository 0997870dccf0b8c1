import { spawn } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../files.support.js";

/** The built CLI, as a command to spawn or to open a session on. */
export const CLI = [process.execPath, join(ROOT, "dist/lib/cli.js")];

/** Starts the built CLI. `done` resolves to `{ code, signal, stdout, stderr }`. */
export function startCli(args, { cwd, env, input = "" } = {}) {
  const child = spawn(CLI[0], [CLI[1], ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  // A command may exit without reading its input.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve({ code, signal, ...output }));
  });
  return { child, output, done };
}

/** Runs the built CLI to its end. Options: `cwd`, `env` (added to ours) and `input`. */
export function runCli(args, options) {
  return startCli(args, options).done;
}
