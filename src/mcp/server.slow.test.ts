import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { ROOT } from "../files.support.js";
import { connected } from "./client.support.js";

test("the SDK's client answers create-vite, and saves a spec that passes", async () => {
  const { cwd, client, use, text } = await connected();
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(8);
  expect(JSON.stringify(tools).length).toBeLessThan(11_000);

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
