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
    ["wait", { text: "$", not: "Error" }, "not must be true or false"],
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

test("each field has one type, and each tool says whether it only reads", async () => {
  const { tools } = await (await connected()).client.listTools();
  const check = ({ type, properties = {}, items, additionalProperties, ...rest }) => {
    expect(["string", "integer", "boolean", "array", "object"]).toContain(type);
    expect(["description", "enum", "required", "$schema"]).toEqual(
      expect.arrayContaining(Object.keys(rest)),
    );
    expect(type === "array").toBe(!!items);
    for (const one of [...Object.values(properties), items, additionalProperties])
      if (one) check(one);
  };
  for (const { inputSchema } of tools) check(inputSchema);
  const readers = tools.filter(({ annotations }) => annotations.readOnlyHint);
  expect(readers.map(({ name }) => name)).toEqual(["wait", "show"]);
});

test("a model may fill in every field with an empty value, and is still told of a failure", async () => {
  const { client, use, text } = await connected();
  const { tools } = await client.listTools();
  const EMPTY = { string: "", boolean: false, array: [], integer: null };
  const blank = ({ type, properties = {} }) =>
    type === "object"
      ? Object.fromEntries(Object.entries(properties).map(([key, one]) => [key, blank(one)]))
      : EMPTY[type];
  const filled = (tool, given) => [
    tool,
    { ...blank(tools.find(({ name }) => name === tool).inputSchema), ...given },
  ];
  const script = "echo full >a; read word; echo got $word; read";
  await text(...filled("open", { command: ["sh", "-c", script], timeout: PATIENCE }));
  await text(...filled("input", { type: "tea\n" }));
  await text(...filled("wait", { text: "got tea" }));
  await text(...filled("wait", { file: "a", contains: "full" }));
  await text("wait", { alternateScreen: false });
  for (const call of [
    filled("wait", { text: "got milk", timeout: 0 }),
    ["wait", { file: "a", equals: "", text: "", timeout: 0 }],
    ["wait", { not: true, alternateScreen: false, timeout: 0 }],
  ]) {
    expect((await use(...call)).content[0].text).toMatch(/^Expected/);
  }
});
