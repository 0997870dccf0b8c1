import { expect, test } from "vitest";
import { parseRequest } from "./session/arguments.js";

test.each([
  [["typ", "a"], 'Did you mean "type"?'],
  [["type"], "use it as: ghostspec session type <text>"],
  [["type", "two", "words"], "Put quotes around"],
  [["type", "-x"], "Put -- before text"],
  [["open", "ls", "-l"], "Put -- before the command"],
  [["wait", "a", "--timeot", "1"], 'Did you mean "--timeout"?'],
  [["wait", "--timeout"], "--timeout takes <time>"],
  [["wait", "--name", "--json"], "--name takes <name>"],
  [["resize", "big"], "such as 100x30"],
  [["type", "--secret", "NO_SUCH_VARIABLE"], "a variable that is set"],
])("%j is refused", async (args, message) => {
  await expect(parseRequest(args)).rejects.toThrow(message);
});

test("backslashes in typed text", async () => {
  const typed = async (...args) => (await parseRequest(["type", ...args])).call.text;
  expect(await typed("a\\n\\t\\e\\\\n\\d")).toBe("a\n\t\x1b\\n\\d");
  expect(await typed("--literal", "--", "-a\\n")).toBe("-a\\n");
});
