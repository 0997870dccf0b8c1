import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { sh } from "../spec/spec.support.js";
import { record } from "./demo.support.js";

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
  const { cwd, code, stderr, entries, keys } = await record({ ...program, steps }, [], {
    TOKEN: "plum-jam",
  });
  expect(code, stderr).toBe(status);
  expect(entries.filter(({ type }) => type === "output")).toEqual([]);
  expect(keys.map(([, key]) => key)).toEqual(["\r"]);
  expect(stderr + JSON.stringify(entries)).not.toContain("plum");
  expect(readdirSync(cwd)).toHaveLength(3);
});
