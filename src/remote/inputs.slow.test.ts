// What each kind of input sends, by call or by hand, and whether its saved spec passes.
// The expected bytes are those of xterm's SGR mouse reports and bracketed paste.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { ROOT } from "../files.support.js";
import { nodeProgram } from "../scene/scene.support.js";
import { opened, PATIENCE } from "./sessions.support.js";

/** Prints each mouse report, paste and new size on a line, without its escape characters. */
const REPORTER = [
  process.execPath,
  "-e",
  String.raw`const { stdin, stdout } = process;
  let rest = "";
  stdin.setRawMode(true).on("data", (data) => {
    rest = (rest + data).replace(/\x1b\[<.*?[Mm]|\x1b\[200~.*?\x1b\[201~/gs, (report) => {
      console.log("got " + report.replaceAll("\x1b", ""));
      return "";
    });
  });
  stdout.on("resize", () => console.log("got " + stdout.columns + " by " + stdout.rows));
  console.log("\x1b[?1002h\x1b[?1006h\x1b[?2004hfirst second");`,
];

async function reportsUpTo({ call }, last) {
  await call("wait", { text: `got ${last}`, timeout: PATIENCE });
  return (await call("show", { as: "transcript" })).transcript.match(/(?<=^got ).*/gm);
}

async function passingSpec({ cwd, saved }) {
  const { content } = await saved();
  writeFileSync(join(cwd, "a.spec.yml"), content);
  const { code, stdout, stderr } = await runCli(["test", "a.spec.yml"], { cwd });
  expect(code, content + stdout + stderr).toBe(0);
  return content;
}

test("scroll and resize reach the program, and are saved", async () => {
  const kept = await opened(REPORTER, { timeout: PATIENCE });
  await kept.call("scroll", { direction: "down", row: 4, column: 9, count: 2 });
  await kept.call("scroll", { direction: "down", row: 20, column: 60 });
  await kept.call("scroll", { direction: "up", row: 0, column: 0, modifiers: ["Ctrl"] });
  await kept.call("resize", { columns: 50, rows: 12 });
  expect(await reportsUpTo(kept, "50 by 12")).toEqual([
    "[<65;10;5M",
    "[<65;10;5M",
    "[<65;61;21M",
    "[<80;1;1M",
    "50 by 12",
  ]);
  expect(await kept.call("show")).toMatchObject({ columns: 50, rows: 12 });
  expect(await passingSpec(kept)).toContain("- resize: 50x12\n");
});

test("an attached person's click, wheel, drag and paste reach the program, and are saved", async () => {
  const kept = await opened(REPORTER, { timeout: PATIENCE });
  const sent = [
    "\x1b[<2;7;1M\x1b[<2;7;1m",
    "\x1b[<64;40;20M",
    // A larger terminal has cells that the session lacks.
    "\x1b[<0;200;1M\x1b[<0;200;1m",
    "\x1b[<0;30;20M\x1b[<0;31;20m",
    "\x1b[200~two ",
    "reads\x1b[201~",
  ];
  const terminal = { keys: Readable.from(sent.map((one) => Buffer.from(one))), async paint() {} };
  const caller = { signal: new AbortController().signal, terminal };
  expect(await kept.host.answer({ verb: "attach", name: "one" }, caller)).not.toHaveProperty(
    "error",
  );
  expect(await reportsUpTo(kept, "[200~")).toEqual([
    "[<2;7;1M",
    "[<2;7;1m",
    "[<64;40;20M",
    "[<0;30;20M",
    "[<32;31;20M",
    "[<0;31;20m",
    "[200~two reads[201~",
  ]);
  const spec = await passingSpec(kept);
  expect(spec).toContain("- click: { text: second, button: right }\n");
  expect(spec).toContain("- paste: two reads\n");
});

describe("choose, while the question lacks the option,", () => {
  const script = "read -p 'Go on? [y/n] '; select a in tea milk; do echo got $a; exit; done";

  test("fails at its own timeout, with the options", async () => {
    const { ask } = await opened(["bash", "-c", script]);
    expect((await ask("choose", { label: "milk", timeout: 400 })).error).toMatch(
      /"milk", and timed out after 400 ms\nThe options are: "Yes", "No"/,
    );
  });

  test("waits for a later question, and lets another caller bring it", async () => {
    const { ask, call } = await opened(["bash", "-c", script]);
    const waiting = call("choose", { label: "milk", timeout: PATIENCE });
    expect(await ask("wait", { text: "tea", timeout: 400 })).toHaveProperty("error");
    await call("choose", { label: "n" });
    await waiting;
    await call("wait", { text: "got milk" });
  });

  test("saves the keys of a search that failed, since they moved the highlight", async () => {
    const menu = nodeProgram(`import { select } from "@inquirer/prompts";
      console.log("got", await select({ message: "Pick", loop: false, choices: ["ant", "bee"] }));`);
    const kept = await opened(menu, { cwd: ROOT, timeout: PATIENCE });
    await kept.call("press", { keys: ["Down"] });
    expect((await kept.ask("choose", { label: "zebra" })).error).toContain("no page has it");
    await kept.call("press", { keys: ["Enter"] });
    await kept.call("wait", { exit: 0 });
    await passingSpec(kept);
  });
});

test("a line that run cancels for its open quote is cancelled in the saved spec too", async () => {
  const kept = await opened([], { timeout: PATIENCE });
  expect((await kept.ask("run", { line: 'echo "open' })).error).toContain("wants more");
  await kept.done("wait");
  await kept.call("run", { line: "echo next" });
  await passingSpec(kept);
});

test("a session that has shown only the echo is no test, until something is expected", async () => {
  const { ask, call, cwd, saved } = await opened(["sh", "-c", "read line; read line"]);
  await call("type", { text: "hello\n" });
  const refused = await ask("save", { as: "yaml", path: join(cwd, "a.spec.yml") });
  expect(refused.error).toContain("beyond an echo of the input");
  await call("wait", { text: "hello", count: 1, echo: true });
  expect((await saved()).content).toContain("count: 1");
});
