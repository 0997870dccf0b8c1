import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { runCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";

const sh = (program) => ({ command: ["sh", "-c", program] });

async function record(script, args = [], env = {}) {
  const cwd = scratchDirectory({ "a.yml": stringify(script), ink: "background = #123456" });
  const { code, stderr } = await runCli(["record", "a.yml", ...args], { cwd, env });
  const path = join(cwd, code === 0 ? "a.dump" : "a.dump.partial");
  const recording = await Recording.open(path);
  expect(verifyRecording(recording)).toBeNull();
  const entries = [...recording.entries()];
  return {
    ...{ cwd, code, stderr, recording, entries, bytes: readFileSync(path, "latin1") },
    frames: Array.from(recording.snapshots(), ({ timestamp, lines }) => [
      timestamp,
      lines.join("\n").trim(),
    ]),
    keys: entries.flatMap(({ type, time, data }) =>
      type === "input" ? [[time, Buffer.from(data).toString()]] : [],
    ),
  };
}

const DEMO = {
  shell: "bash",
  workspace: {},
  typingSpeed: 100,
  theme: "ink",
  steps: [
    "hide",
    { run: 'a() { sleep "$PAUSE"; echo done; }; clear' },
    { sleep: "9s" },
    "show",
    { type: "a\n" },
    { expect: { regex: "^done" } },
    { sleep: "600s" },
    "hide",
    { run: "echo unseen" },
  ],
};

test("a demo runs on its own clock, with its keys, and without its hidden steps", async () => {
  const [quick, slow] = await Promise.all(["0", "0.3"].map((PAUSE) => record(DEMO, [], { PAUSE })));
  expect(quick.frames).toEqual([
    [0, "$"],
    [100, "$ a"],
    [200, "$ a\ndone\n$"],
    [600_200, "$ a\ndone\n$"],
  ]);
  expect(quick.keys).toEqual([
    [100, "a"],
    [200, "\r"],
  ]);
  expect(quick.recording.header.theme.background).toBe("#123456");
  expect(quick.bytes).toBe(slow.bytes);
});

test("a run step is typed a key at a time", async () => {
  const { frames, keys } = await record({
    shell: "bash",
    typingSpeed: 10,
    steps: [{ run: "echo" }, { sleep: "5ms" }],
  });
  expect(keys.map(([, key]) => key)).toEqual([..."echo\r"]);
  expect(frames.slice(0, 6)).toEqual([
    [0, "$"],
    [10, "$ e"],
    [20, "$ ec"],
    [30, "$ ech"],
    [40, "$ echo"],
    [50, "$ echo\n\n$"],
  ]);
});

test("a key's frame holds what the program paints a moment later", async () => {
  const program =
    "process.stdin.setRawMode(true).on('data', (key) => setTimeout(() => process.stdout.write(key), 15)); console.log('go')";
  const { frames } = await record({
    command: [process.execPath, "-e", program],
    typingSpeed: 10,
    steps: [{ expect: "go" }, { type: "abc" }],
  });
  expect(frames).toEqual([
    [0, "go"],
    [10, "go\na"],
    [20, "go\nab"],
    [30, "go\nabc"],
  ]);
});

test("in real time, pauses are real and hidden steps still take none", async () => {
  const steps = ["hide", { expect: "ready" }, { type: "x" }, "show", { sleep: 200 }, { type: "y" }];
  const { frames, keys } = await record({ ...sh("sleep 0.3; echo ready; cat"), steps }, [
    "--realtime",
  ]);
  expect(frames[0]).toEqual([0, "ready\nx"]);
  expect(keys.map(([, key]) => key)).toEqual(["y"]);
  expect(keys[0][0]).toBeGreaterThanOrEqual(200);
});

test.each([
  ["passes", "accepted", 0],
  ["fails", { text: "never", timeout: 0 }, 1],
])("a script that types a secret and %s keeps none of it", async (_, check, status) => {
  const program = sh('printf "? "; read -r a; [ "$a" = "$TOKEN" ] && echo accepted; cat');
  const steps = [
    { expect: "?" },
    { sleep: "1ms" },
    { secret: "TOKEN" },
    { press: "Enter" },
    { expect: check },
  ];
  const { cwd, code, stderr, entries } = await record({ ...program, steps }, [], {
    TOKEN: "plum-jam",
  });
  expect(code, stderr).toBe(status);
  expect(entries.filter(({ type }) => type === "input" || type === "output")).toEqual([]);
  expect(stderr + JSON.stringify(entries)).not.toContain("plum");
  expect(readdirSync(cwd)).toHaveLength(3);
});
