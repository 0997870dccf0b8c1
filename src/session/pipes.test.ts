import { expect, test } from "vitest";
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
