import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFileAtomically } from "../files/atomic-write.js";
import { scratchDirectory } from "../files.support.js";
import { recorded } from "../recording/dump.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED } from "./sharing.support.js";

const OLD = recorded(["old"]).bytes;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

// Raises the signal as soon as a call has been made on a path with that ending.
const INTERRUPTER = `
  const fs = require("node:fs");
  const { CALL = "openSync", ENDING = ".tmp", SIGNAL } = process.env;
  const original = fs[CALL];
  fs[CALL] = (path, ...rest) => {
    const result = original(path, ...rest);
    if (String(path).endsWith(ENDING)) {
      process.kill(process.pid, SIGNAL);
      if (process.env.BUSY) for (;;);
    }
    return result;
  };
  require("node:module").syncBuiltinESMExports();`;

async function interrupted(line, env) {
  const { bytes } = recorded(["one", "two"]);
  const old = { "out.dump": OLD, "out.cast": OLD };
  const cwd = scratchDirectory({ "a.dump": bytes, "b.dump": bytes, "i.cjs": INTERRUPTER, ...old });
  const { signal } = await runCli(line.split(" "), {
    cwd,
    env: { ...ISOLATED, NODE_OPTIONS: "--require ./i.cjs", ...env },
  });
  expect(signal).toBe(env.SIGNAL);
  const names = readdirSync(cwd, { recursive: true });
  expect(names.filter((name) => /\.(tmp|lock)$/.test(name))).toEqual([]);
  return { cwd, names };
}

test.each([
  ...SIGNALS.map((signal) => [signal, "redact a.dump -o out.dump"]),
  ["SIGINT", "export a.dump -o out.cast"],
])("%s during %s leaves the old output and nothing else", async (SIGNAL, line) => {
  const { cwd } = await interrupted(line, { SIGNAL });
  expect(readFileSync(join(cwd, line.split(" ").at(-1)))).toEqual(OLD);
});

test.each([
  ["chapter add a.dump --at 0 --label x", "mkdirSync"],
  ["capture start work", "openSync"],
])("a signal during %s leaves no temporary file", async (line, CALL) => {
  await interrupted(line, { SIGNAL: "SIGTERM", CALL });
});

test("a signal stops publish before its next file", async () => {
  const { names } = await interrupted("publish a.dump b.dump --to s", { SIGNAL: "SIGINT" });
  expect(names.filter((name) => name.startsWith("s/v1/items/b-"))).toEqual([]);
});

test.each(["redact b.dump -o out.dump", "publish a.dump b.dump --to s"])(
  "with no temporary file, a signal ends %s in the midst of synchronous work",
  async (line) => {
    await interrupted(line, { SIGNAL: "SIGINT", ENDING: "b.dump", BUSY: "1" });
  },
);

test("the library leaves a host's signals alone, and its exit once it has written", () => {
  const counts = (events) => events.map((event) => process.listenerCount(event));
  const before = counts([...SIGNALS, "exit"]);
  function* pieces() {
    yield JSON.stringify(counts(SIGNALS));
  }
  const path = join(scratchDirectory(), "file");
  writeFileAtomically(path, pieces());
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(before.slice(0, -1));
  expect(counts([...SIGNALS, "exit"])).toEqual(before);
});
