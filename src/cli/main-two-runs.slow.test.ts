import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Screen } from "../model/index.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { RecordingWriter } from "../recording/writer.js";
import { runCli, startCli } from "./cli.support.js";

// Says that it has started, and ends when it is let go.
const PROGRAM = 'echo "$1"; : > "$1.up"; until [ -e "$1.go" ]; do sleep 0.02; done; echo "$1 ends"';
const scriptOf = (name) =>
  `command: [sh, run.sh, ${name}]\nsteps:\n  - wait: { exit }\n  - snapshot\n`;
const FILES = {
  "run.sh": PROGRAM,
  "first.yml": scriptOf("first"),
  "second.yml": scriptOf("second"),
};

async function start(cwd, args, name, env) {
  const run = startCli(args, { cwd, env });
  onTestFinished(() => void run.child.kill());
  await vi.waitUntil(() => existsSync(join(cwd, `${name}.up`)), 30_000);
  const finish = () => {
    writeFileSync(join(cwd, `${name}.go`), "");
    return run.done;
  };
  return { ...run, finish };
}

async function expectWhole(cwd, name) {
  expect(await runCli(["verify", "out.dump"], { cwd })).toMatchObject({ code: 0, stderr: "" });
  const last = (await Recording.open(join(cwd, "out.dump"))).at(Infinity);
  expect(Screen.from(last).text.trim()).toBe(`${name}\n${name} ends`);
}

const leftovers = (cwd) => readdirSync(cwd).filter((name) => /\.(tmp|partial)$/.test(name));

test("each of two record runs to one output leaves its own dump, whole", async () => {
  const cwd = scratchDirectory(FILES);
  const record = (name) => start(cwd, ["record", `${name}.yml`, "-o", "out.dump"], name);
  const runs = { first: await record("first"), second: await record("second") };
  for (const [name, run] of Object.entries(runs)) {
    expect(await run.finish()).toMatchObject({ code: 0 });
    await expectWhole(cwd, name);
  }
  expect(leftovers(cwd)).toEqual([]);
});

test("of two exec runs to one dump, the later has it, whole", async () => {
  const cwd = scratchDirectory(FILES);
  const exec = (name) => start(cwd, ["exec", "--dump", "out.dump", "sh", "run.sh", name], name);
  const [first, second] = [await exec("first"), await exec("second")];
  expect([(await second.finish()).code, (await first.finish()).code]).toEqual([0, 0]);
  await expectWhole(cwd, "second");
  expect(leftovers(cwd)).toEqual([]);
});

test("of two writers to one path, the later has it, whole", async () => {
  const cwd = scratchDirectory();
  const open = (steps) => {
    const { header, entries } = recorded(steps);
    const writer = new RecordingWriter(join(cwd, "out.dump"), header);
    return () => {
      for (const entry of entries) writer.write(entry);
      writer.close();
    };
  };
  const [first, second] = [open(["a", "longer", "run"]), open(["second\r\nsecond ends"])];
  second();
  first();
  await expectWhole(cwd, "second");
});

test("a signal during record --check leaves nothing in the temporary directory", async () => {
  const cwd = scratchDirectory({ ...FILES, "first.dump": recorded(["a"]).bytes });
  const TMPDIR = scratchDirectory();
  const { child, done } = await start(cwd, ["record", "first.yml", "--check"], "first", { TMPDIR });
  expect(readdirSync(TMPDIR)).not.toEqual([]);
  child.kill("SIGINT");
  expect((await done).signal).toBe("SIGINT");
  expect(readdirSync(TMPDIR)).toEqual([]);
});
