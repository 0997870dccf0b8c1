import { cpSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../files.support.js";
import { finishCapture, readJournal } from "../publish/capture/buffer.js";
import { capturing } from "../publish/capture/capture.support.js";
import { prepareCapture } from "../publish/prepare-capture.js";
import { leaks, TOKENS } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED, serving } from "./sharing.support.js";

async function published(capture) {
  const { manifest, blobs } = await prepareCapture(capture, {});
  return {
    states: manifest.files.map(
      ({ cursor, path, blob, withheld, removed }) =>
        `${cursor} ${path}: ${removed ? "removed" : (withheld ?? blobs.get(blob))}`,
    ),
    lines: `${blobs.get(manifest.transcript)}`
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
    everything: JSON.stringify(manifest) + [...blobs.values()].join(),
  };
}

const FAILURE = { hook_event_name: "PostToolUseFailure", error: "EACCES", is_interrupt: false };

test.each([
  [FAILURE, "EACCES"],
  [{ hook_event_name: "PostToolUseFailure", is_interrupt: true }, null],
  [
    { error: "no", tool_response: "half" },
    { error: "no", response: "half" },
  ],
  [{ tool_response: { success: false } }, { success: false }],
  [{ tool_response: { isError: true } }, { isError: true }],
])("a call with %j is kept as a failure, and makes up no state", async (fields, output) => {
  const { active, send, write } = capturing();
  await write("a.ts", "one");
  const fail = (tool_name, tool_input) => send({ tool_name, tool_input, ...fields });
  await fail("Write", { file_path: "new.ts", content: "never written" });
  await fail("Edit", { file_path: "a.ts", old_string: "one", new_string: "two" });
  await fail("Write", { file_path: ".env", content: "hidden" });
  const { states, lines, everything } = await published(active);
  expect(states).toEqual(["0 a.ts: one"]);
  expect(lines.map(({ failed }) => failed)).toEqual([undefined, true, true, true]);
  expect(lines[1].output).toEqual(output);
  expect(everything).not.toContain("hidden");
});

test("what changes a captured file is noticed at the next event, and only then", async () => {
  const { root, active, send, tool, write } = capturing();
  const [a, b] = [join(root, "a.ts"), join(root, "b.ts")];
  await write("a.ts", "one");
  await write("b.ts", "b");
  writeFileSync(a, "two");
  await tool("Bash", { command: "sed" });
  await tool("Bash", { command: "ls" });
  rmSync(a);
  writeFileSync(b, "\0");
  await send({ prompt: "go on" });
  await send({ prompt: "nothing new" });
  writeFileSync(a, "");
  await send({ ...FAILURE, tool_name: "Write", tool_input: { file_path: a, content: "whole" } });
  await write("a.ts", "three");
  expect((await published(active)).states).toEqual([
    "0 a.ts: one",
    "1 b.ts: b",
    "2 a.ts: two",
    "4 a.ts: removed",
    "4 b.ts: unknown",
    "6 a.ts: ",
    "7 a.ts: three",
  ]);
});

test("an old file that changes and keeps its size and time is noticed", async () => {
  const { root, active, send, write } = capturing();
  const path = join(root, "a.ts");
  await write("a.ts", "one");
  utimesSync(path, 1000, 1000);
  const { ctimeMs } = statSync(path);
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  await send({ prompt: "" });
  while (statSync(path).ctimeMs === ctimeMs) {
    writeFileSync(path, "two");
    utimesSync(path, 1000, 1000);
  }
  await send({ prompt: "" });
  expect((await published(active)).states).toEqual(["0 a.ts: one", "2 a.ts: two"]);
});

test("a changed file is still redacted, and still held to the allowlist", async () => {
  const token = TOKENS.github();
  const { root, active, send, write } = capturing();
  for (const path of ["a.ts", "b.md", ".env"]) await write(path, "");
  writeFileSync(join(root, "a.ts"), token);
  writeFileSync(join(root, ".env"), "hidden");
  rmSync(join(root, "b.md"));
  symlinkSync(".env", join(root, "b.md"));
  await send({ prompt: "" });
  const { states, everything } = await published(active);
  expect(states.slice(3)).toEqual([
    expect.stringMatching(/^3 a.ts: \[REDACTED/),
    "3 b.md: unknown",
    "3 .env: not-allowed",
  ]);
  expect(leaks(everything, token)).toEqual([]);
  expect(everything).not.toContain("hidden");
});

test("a released capture, or one with a torn summary, has its files watched too", async () => {
  const { root, active, send } = capturing({ "greet.py": 'print("hello")\n' });
  cpSync(join(ROOT, "fixtures/released/b86b55d/stored/captures/active"), active, {
    recursive: true,
  });
  await send({ prompt: "" });
  writeFileSync(join(active, "files.json"), '{"next":');
  writeFileSync(join(root, "greet.py"), "new");
  await send({ prompt: "" });
  expect(
    readJournal(active)
      .slice(3)
      .map(({ changes }) => changes),
  ).toEqual([undefined, [expect.objectContaining({ path: "greet.py", content: "new" })]]);
});

test("the viewer shows a failure and a removal", async () => {
  const { root: cwd, send, write } = capturing();
  await write("a.ts", "one");
  rmSync(join(cwd, "a.ts"));
  await send({ ...FAILURE, tool_name: "Bash", tool_input: { command: "rm a.ts b.ts" } });
  finishCapture(cwd);
  await runCli(["publish"], { cwd, env: ISOLATED });
  const { get } = await serving([], { cwd });
  const files = async (cursor) =>
    (await get(`/items/work?cursor=${cursor}`)).body.split("<aside")[1];
  expect((await get("/items/work")).body.match(/>failed</g)).toHaveLength(1);
  expect(await files(0)).toContain("\none</pre>");
  expect(await files(1)).toContain("removed at 1");
  expect(await files(1)).not.toContain("<pre>");
});
