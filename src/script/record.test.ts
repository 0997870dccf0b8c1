import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { ROOT, scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";
import { readScript } from "./parse-script.js";
import { recordScript } from "./record.js";

const BASH = { command: ["bash", "--norc", "--noprofile"], env: { PS1: "$ ", HISTFILE: "" } };
const PROMPT = { wait: { content: "^\\$$" } };
const sh = (program) => ({ command: ["sh", "-c", program] });

async function recordFile(path, realtime = false) {
  const output = join(scratchDirectory(), "out.dump");
  const warnings = [];
  const options = { output, partial: `${output}.partial`, realtime };
  await recordScript(readScript(path), { ...options, onWarning: (text) => warnings.push(text) });
  const recording = await Recording.open(output);
  expect(verifyRecording(recording)).toBeNull();
  return { recording, warnings, frames: [...recording.snapshots()], bytes: readFileSync(output) };
}

function record(program, steps, realtime) {
  const directory = scratchDirectory({ "s.yml": stringify({ ...program, steps }) });
  return recordFile(join(directory, "s.yml"), realtime);
}

describe("the committed fixtures", () => {
  const folder = join(ROOT, "fixtures");
  const scripts = readdirSync(folder, { recursive: true }).filter(
    (name) => name.endsWith(".yml") && !name.startsWith("released"),
  );

  test.each(scripts)("%s has a whole dump that verifies, with its frames", async (name) => {
    const { options, steps } = readScript(join(folder, name));
    const recording = await Recording.open(join(folder, name.replace(/yml$/, "dump")));
    const times = steps.filter(({ action }) => action.kind === "snapshot").map((_, i) => 1000 * i);
    expect([verifyRecording(recording), recording.warnings]).toEqual([null, []]);
    expect(recording.header.command).toEqual(options.command);
    expect(Array.from(recording.snapshots(), ({ timestamp }) => timestamp)).toEqual(times);
  });

  for (const [program, line] of [
    ["bash", "20"],
    ["less", "Neptune  eighth"],
    ["vim", "Earth    third, home"],
  ]) {
    testWith(program, `${program} is recorded the same twice`, async () => {
      const path = join(folder, `programs/${program}.yml`);
      const [first, second] = await Promise.all([recordFile(path), recordFile(path)]);
      expect(first.frames.at(-1).lines).toContain(line);
      expect(first.bytes.toString("latin1")).toBe(second.bytes.toString("latin1"));
    });
  }
});

test("the pace of a program changes a real-time recording, and not a fixture", async () => {
  const paced = (PAUSE, realtime) =>
    record(
      { ...sh("for x in a b c; do printf $x; sleep $PAUSE; done; cat"), env: { PAUSE } },
      [{ wait: { content: "abc" } }, "snapshot", { input: "unseen\n" }],
      realtime,
    );
  const [quick, slow, real] = await Promise.all([paced(0), paced(0.1), paced(0.1, true)]);
  expect(quick.bytes.toString("latin1")).toBe(slow.bytes.toString("latin1"));
  expect(real.frames[0].timestamp).toBeGreaterThanOrEqual(200);
  expect(real.recording.header.startedAt).toBeGreaterThan(0);
});

describe("a wait after input", () => {
  test("is not ended by an older line, though the echo has come", async () => {
    const { frames, warnings } = await record(BASH, [
      PROMPT,
      { input: "echo hi\n" },
      { wait: { content: "^hi$" } },
      { input: "sleep 0.3; echo hi" },
      { press: "Enter" },
      { wait: { content: "^hi$" } },
      "snapshot",
    ]);
    expect(frames[0].lines).toEqual(["$ echo hi", "hi", "$ sleep 0.3; echo hi", "hi", "$"]);
    expect(warnings).toEqual([]);
  });

  test("is ended by a line that is painted again in the same place", async () => {
    const program = sh("stty -echo; printf :; read x; sleep 0.2; printf '\\r:\\nseen'; cat");
    const colon = { wait: { content: "^:$" } };
    const { frames, warnings } = await record(program, [colon, { input: "\n" }, colon, "snapshot"]);
    expect([frames[0].lines, warnings]).toEqual([[":", "seen"], []]);
  });

  test("takes an older line in the end, with a warning", async () => {
    const title = { wait: { content: "title", timeout: 200 } };
    const steps = [{ wait: { content: "title" } }, { input: "x" }, title, "snapshot"];
    const { warnings } = await record(sh("echo title; cat"), steps);
    expect(warnings).toEqual([expect.stringMatching(/s\.yml:\d+:5: only a line from before/)]);
  });

  test.each([{ content: "ready" }, { cursor: { visible: true } }])(
    "for %j fails if the program never reacts",
    async (goal) => {
      const steps = [
        { wait: { content: "ready" } },
        { type: "x" },
        { wait: { ...goal, timeout: 50 } },
      ];
      await expect(record(sh("stty -echo; echo ready; cat"), steps)).rejects.toThrow(
        "printed nothing since the input",
      );
    },
  );

  test("for stability starts with the reaction", async () => {
    const program = sh("stty -echo; echo ready; read x; sleep 0.3; echo late; cat");
    const steps = [{ wait: { content: "ready" } }, { input: "\n" }, { wait: { stable: 20 } }];
    const { frames } = await record(program, [...steps, "snapshot"]);
    expect(frames[0].lines).toContain("late");
  });
});

test("content is sought in scrollback and across wraps", async () => {
  const program = { ...sh("echo 'wrapped   text'; seq 5; cat"), cols: 8, rows: 2 };
  const steps = [{ wait: { content: "^5$" } }, { wait: { content: "^wrapped {3}text$" } }];
  const { frames } = await record(program, [...steps, "snapshot"]);
  expect(frames[0].lines.slice(0, 2)).toEqual(["wrapped", "  text"]);
});

test("paste, cursor, marker and exit steps", async () => {
  const program = sh("printf '\\033[?2004h\\033[?25l'; read x; kill -TERM $$");
  const { frames, recording } = await record(program, [
    { wait: { cursor: { visible: false } } },
    { paste: "p" },
    { marker: "pasted" },
    "snapshot",
    { press: "Enter" },
    { wait: { exit: "SIGTERM" } },
  ]);
  expect(frames[0].lines).toEqual(["^[[200~p^[[201~"]);
  expect(recording.markers()).toEqual([{ time: 0, label: "pasted" }]);
  expect([...recording.entries()].at(-1)).toMatchObject({ type: "exit", signal: "SIGTERM" });
  await expect(record(sh("exit 3"), [{ wait: { exit: 0 } }])).rejects.toThrow(
    "Expected the program to exit with code 0, but it exited with code 3",
  );
});

test("a program that fails before the script ends gets a warning, unless that is awaited", async () => {
  const steps = [{ wait: { content: "bye" } }, "snapshot"];
  const warningsOf = async (program, more = []) =>
    (await record(sh(program), [...steps, ...more])).warnings;
  expect((await warningsOf("echo bye; exit 9")).join()).toMatch(/exited with code 9.*exit: 9/);
  expect((await warningsOf("echo bye; kill $$")).join()).toContain("SIGTERM");
  expect((await warningsOf("echo bye; stty -echo")).join()).toContain("left on: no echo");
  expect(await warningsOf("echo bye; exit 9", [{ wait: { exit: 9 } }])).toEqual([]);
  expect(await warningsOf("echo bye; exit 9", [{ expect: { exit: 9 } }])).toEqual([]);
  expect(await warningsOf("echo bye")).toEqual([]);
});

test("a frame that shows the workspace's path gets a warning", async () => {
  const warningsOf = async (program) =>
    (await record({ ...sh(program), workspace: {}, cols: 200 }, [{ expect: "end" }, "snapshot"]))
      .warnings;
  expect(await warningsOf("pwd; echo end")).toEqual([
    expect.stringContaining("the workspace's path differs in each run"),
  ]);
  expect(await warningsOf("echo end")).toEqual([]);
});
