import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI, runCli } from "../../cli/cli.support.js";
import { ROOT, scratchDirectory } from "../../files.support.js";
import { isAlive, PATIENCE } from "../sessions.support.js";

async function connected() {
  const cwd = scratchDirectory();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: CLI[0], args: [CLI[1], "mcp"], cwd }));
  onTestFinished(() => client.close());
  const use = (name, args = {}) => client.callTool({ name, arguments: args });
  const text = async (name, args) => {
    const { content, isError } = await use(name, args);
    expect(isError, content[0].text).toBeFalsy();
    const said = content[0].text;
    return said.endsWith("busy") ? `${said}\n${await text("wait", { timeout: PATIENCE })}` : said;
  };
  return { cwd, client, use, text };
}

test("the SDK's client answers create-vite, and saves a spec that passes", async () => {
  const { cwd, client, use, text } = await connected();
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(8);
  expect(JSON.stringify(tools).length).toBeLessThan(8000);

  const command = [process.execPath, join(ROOT, "node_modules/create-vite/index.js")];
  expect(await text("open", { command })).toContain('asking "Project name:"');
  expect(await text("input", { type: "shop\n" })).toContain('asking "Select a framework:"');
  expect(await text("input", { press: ["Down"] })).toContain("Vanilla | [Vue]");
  expect(await text("choose", { label: "Svelte" })).toContain('asking "Select a variant:"');
  let reply = await text("choose", { label: "JavaScript" });
  while (reply.includes("asking")) reply = await text("choose", { label: "No" });
  expect(await text("wait", { exit: 0 })).toBe("exited with code 0");
  expect(await text("show", { as: "transcript" })).toContain("cd shop");
  const [, picture] = (await use("show", { as: "png" })).content;
  expect(Buffer.from(picture.data, "base64").toString("latin1", 1, 4)).toBe("PNG");
  expect(await text("save", { path: "a.spec.yml" })).toBe(`saved ${join(cwd, "a.spec.yml")}`);
  const ran = await runCli(["test", "a.spec.yml"], { cwd });
  expect(ran.code, ran.stdout + ran.stderr).toBe(0);
});

test("a failure is an error result, and sessions end with the server", async () => {
  const { client, use, text } = await connected();
  await text("open");
  const pid = Number(/^\d+/.exec(await text("run", { line: "echo $$", timeout: PATIENCE })));
  expect(isAlive(pid)).toBe(true);
  for (const [name, args, message] of [
    ["wait", { text: "never", timeout: 0 }, 'Expected the screen to show "never"'],
    ["input", { type: "a", paste: "b" }, "give one of"],
    ["input", { press: "Enter" }, "array"],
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
