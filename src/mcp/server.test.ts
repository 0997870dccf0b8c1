import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../files.support.js";
import { isAlive, PATIENCE } from "../remote/sessions.support.js";
import { connected } from "./client.support.js";

test("a failure is an error result, and sessions end with the server", async () => {
  const { client, use, text } = await connected();
  await text("open");
  const pid = Number(/^\d+/.exec(await text("run", { line: "echo $$", timeout: PATIENCE })));
  expect(isAlive(pid)).toBe(true);
  for (const [name, args, message] of [
    ["wait", { text: "never", timeout: 0 }, 'Expected the screen to show "never"'],
    ["input", { type: "a", paste: "b" }, "give one of"],
    ["input", { press: ["Entr"] }, "Enter"],
    ["wait", { timeout: "soon" }, "such as 500ms"],
    ["show", { name: "other" }, 'no session "other". Open: "default"'],
    ["save", { path: "a.doc" }, "must end in"],
  ]) {
    expect(await use(name, args)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(message) }],
    });
  }
  await client.close();
  await expect.poll(() => isAlive(pid), { timeout: PATIENCE }).toBe(false);
});

test("the built command needs no installed SDK, and carries its licence", () => {
  const read = (name) => readFileSync(join(ROOT, "dist/lib", name), "utf8");
  const scripts = readdirSync(join(ROOT, "dist/lib")).filter((name) => name.endsWith(".js"));
  expect(scripts.filter((name) => /from ?"(@modelcontextprotocol|zod)/.test(read(name)))).toEqual(
    [],
  );
  const licence = readFileSync(
    join(ROOT, "node_modules/@modelcontextprotocol/server/LICENSE"),
    "utf8",
  );
  expect(read("mcp-sdk.LICENSE.txt")).toContain(licence.trim());
});
