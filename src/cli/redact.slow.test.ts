import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { readChapters, writeChapters } from "../publish/chapters.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { leaks, linesOf, TOKENS } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";

const token = TOKENS.aws();

test("--check names places and not secrets, and passes once the file is redacted", async () => {
  const events = [
    [0, "o", `${token.slice(0, 6)}\x1b[1m`],
    [1, "o", `${token.slice(6)}\r\nCase-77 /home/user/x`],
  ];
  const cwd = scratchDirectory({
    "in.cast": [{ version: 2, width: 40, height: 4 }, ...events]
      .map((line) => JSON.stringify(line))
      .join("\n"),
    patterns: "\ufeff# ours\r\n\r\n(?i)case-\\d+\r\n",
  });
  const run = (...args) =>
    runCli(["redact", ...args, "--patterns", "patterns"], { cwd, env: { HOME: "/home/user" } });
  writeChapters(join(cwd, "in.cast"), [{ id: 1, time: 0, label: "a", note: token }]);

  const [found, written] = await Promise.all([
    run("in.cast", "--check"),
    run("in.cast", "-o", "out.dump"),
  ]);
  expect(found).toMatchObject({
    code: 1,
    stdout:
      "in.cast: aws-key in row 0 at 1000 ms\nin.cast: custom in row 1 at 1000 ms\nin.cast: home in row 1 at 1000 ms\n",
  });
  expect(written).toMatchObject({
    code: 0,
    stderr: "out.dump: masked 3 (aws-key, custom, home)\n",
  });
  const output = join(cwd, "out.dump");
  expect([...(await Recording.open(output)).snapshots()].map(linesOf)).toEqual([
    ["[****]"],
    ["[REDACTED:aws-key]**", "[*****] [REDACTED]/x"],
  ]);
  expect(leaks(readFileSync(output, "latin1"), token)).toEqual([]);
  expect(readChapters(output)).toEqual([
    { id: 1, time: 0, label: "a", note: "[REDACTED:aws-key]" },
  ]);
  const after = await Promise.all([
    run("out.dump", "--check"),
    runCli(["verify", "out.dump"], { cwd }),
  ]);
  expect(after.map(({ code }) => code)).toEqual([0, 0]);
});

test("bad usage and bad files write nothing", async () => {
  const { bytes } = recorded(["hello"]);
  const cwd = scratchDirectory({ "in.dump": bytes, patterns: "ok\n\nprivate(\n" });
  const cases = [
    [[], 2, "give either -o <file> or --check"],
    [["-o", "./in.dump"], 2, "is the recording itself"],
    [["-o", "out.dump", "--patterns", "patterns"], 1, "patterns: line 3: not a regular expression"],
  ];
  const results = await Promise.all(
    cases.map(([args]) => runCli(["redact", "in.dump", ...args], { cwd })),
  );
  expect(results).toMatchObject(
    cases.map(([, code, text]) => ({ code, stderr: expect.stringContaining(text) })),
  );
  expect(results[2].stderr).not.toContain("private");
  expect([existsSync(join(cwd, "out.dump")), readFileSync(join(cwd, "in.dump"))]).toEqual([
    false,
    bytes,
  ]);
});

test("chapters that were already beside the output are kept, and pointed out", async () => {
  const cwd = scratchDirectory({ "in.dump": recorded(["hello"]).bytes });
  const earlier = [{ id: 1, time: 0, label: "earlier" }];
  writeChapters(join(cwd, "out.dump"), earlier);
  expect(await runCli(["redact", "in.dump", "-o", "out.dump"], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("warning: out.dump.chapters.json is from before"),
  });
  expect(readChapters(join(cwd, "out.dump"))).toEqual(earlier);
});
