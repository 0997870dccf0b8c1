import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../cli/cli.support.js";
import { PATIENCE } from "../remote/sessions.support.js";
import { connected } from "./client.support.js";

test("a cancelled input stops typing, and never presses its Enter", async () => {
  const { client, cwd, text } = await connected();
  await text("open", { command: ["sh", "-c", "stty -icanon; echo go; exec tee got >/dev/null"] });
  await text("wait", { text: "go", timeout: PATIENCE });
  const got = () => (existsSync(join(cwd, "got")) ? readFileSync(join(cwd, "got"), "utf8") : "");
  const cancel = new AbortController();
  const call = { name: "input", arguments: { type: `${"a".repeat(9000)}\n` } };
  const typing = client.callTool(call, { signal: cancel.signal }).catch(() => {});
  await expect.poll(got, { timeout: PATIENCE, interval: 1 }).not.toBe("");
  cancel.abort();
  await typing;
  await text("input", { type: "z" });
  await expect.poll(got, { timeout: PATIENCE }).toMatch(/z$/);
  expect(got().replace(/^a+/, "")).toBe("z");
});

test("no reply is huge, and all of a long line can be paged through", async () => {
  const { text } = await connected();
  await text("open");
  const numbers = Array.from({ length: 20_000 }, (_, index) => index + 1).join(",");
  const ran = await text("run", { line: "seq -s, 20000", timeout: PATIENCE });
  expect([ran.length < 7000, ran.includes(",19999,20000\n")]).toEqual([true, true]);
  let whole = "";
  for (let as = "transcript"; as; ) {
    const page = await text("show", { as });
    expect(page.length).toBeLessThan(21_000);
    const [shown, more] = page.split(/\n\(\d+ more characters: show with as: "(rest)"\)/);
    [whole, as] = [whole + shown, more];
  }
  expect(whole.includes(`\n${numbers}\n`)).toBe(true);
});

test.each([
  [1000, 5],
  [20, 500],
])("a picture of %i by %i cells is under 8,000 pixels", async (columns, rows) => {
  const { text, use } = await connected();
  await text("open", { command: ["sh", "-c", "seq -s, 900; cat"], columns, rows });
  const [note, { data }] = (await use("show", { as: "png" })).content;
  const png = Buffer.from(data, "base64");
  expect(Math.max(png.readUInt32BE(16), png.readUInt32BE(20))).toBeLessThan(8000);
  expect(note.text).toContain("the picture has only");
});

test("a long wait reports progress", async () => {
  const { client, text } = await connected();
  await text("open", { command: ["cat"] });
  const seen = [];
  let typed: Promise<string> | undefined;
  const onprogress = ({ progress }) => {
    if (seen.push(progress) === 2) typed = text("input", { type: "done\n" });
  };
  const call = { name: "wait", arguments: { text: "done", timeout: PATIENCE } };
  expect((await client.callTool(call, { onprogress })).isError).toBe(false);
  expect(seen.slice(0, 2)).toEqual([1, 2]);
  await typed;
});

test("the server leaves when nobody reads its output, though its input stays open", async () => {
  const server = spawn(CLI[0], [CLI[1], "mcp"]);
  onTestFinished(() => void server.kill("SIGKILL"));
  server.stdout.destroy();
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  server.stdin.write(
    `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
  );
  expect(await once(server, "exit")).toEqual([0, null]);
});
