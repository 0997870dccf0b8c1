import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { shellChild } from "./apps.support.js";

test("stdin is a pipe and stderr is kept apart, while output stays a terminal", async () => {
  const script = "[ ! -t 0 ] && [ -t 1 ] && [ ! -t 2 ] && sort && echo done >&2";
  const session = shellChild(script, { stdin: "b\na\n", stderr: "pipe" });
  expect(await session.waitForExit()).toEqual({ code: 0, signal: null });
  expect(session.screen.text.trim()).toBe("a\nb");
  await session.close();
  expect(session.stderr).toBe("done\n");
});

test("stderr that was not piped is an error, and never an empty string", () => {
  expect(() => shellChild("true").stderr).toThrow('{ stderr: "pipe" }');
});

test("the input leaves no file when the process exits before the program has started", () => {
  const TMPDIR = scratchDirectory();
  const program = `
    const { Session } = await import("ghostspec");
    const { pid } = Session.open({ command: ["sleep", "60"], stdin: "private" });
    process.kill(pid, "SIGKILL");
    process.exit(7);`;
  const { status } = spawnSync(process.execPath, ["--input-type=module", "--eval", program], {
    env: { ...process.env, TMPDIR },
  });
  expect([status, readdirSync(TMPDIR)]).toEqual([7, []]);
});
