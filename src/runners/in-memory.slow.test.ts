import { spawnSync } from "node:child_process";
import { readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { environmentOfUser, installIn } from "./project.support.js";
import { jest, nodeTest, vitest } from "./scenario.support.js";

function project(runner, files, packages = {}) {
  const cwd = scratchDirectory({ "package.json": "{}", ...runner.files, ...files });
  installIn(cwd);
  for (const [name, path] of Object.entries(packages))
    symlinkSync(realpathSync(join(ROOT, "node_modules", path)), join(cwd, "node_modules", name));
  return (env = {}, args = []) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [...runner.args, ...args], {
      cwd,
      env: { ...environmentOfUser(), ...env },
      encoding: "utf8",
    });
    return { status, output: stdout + stderr };
  };
}

/** Each library decides when it is imported, and so does this app. */
const APP = `const five = require("chalk").default;
  const chalk = five ?? require("chalk");
  module.exports = [
    require("node:util").styleText("blue", "util"),
    require("picocolors").red("pico"),
    chalk.hex("#123456")("chalk"),
  ].join(" ");`;

const COLORS = `
test("paints", () => Session.open({}, async (session) => {
  session.attach(({ stdout }) => stdout.write(painted));
  await expect(session).toHaveStyle("util", { foreground: "blue" });
  await expect(session).toHaveStyle("pico", { foreground: "red" });
  await expect(session).toHaveStyle("chalk", { foreground: "#123456" });
  assert.equal(String(execFileSync(process.execPath, ["-p", "[1]"])), "[ 1 ]\\n");
  console.log({ logged: 1 });
}));`;

const LATE = `
let goOn;
const closed = new Promise((resolve) => (goOn = resolve));
const { exit, stdout } = process;
test("first", () => Session.open({}, (session) => {
  const late = () => {
    console.log("LATE");
    console.error("LATE");
    process.stdout.write("LATE");
    stdout.write("LATE");
    try { if (process.env.EXIT) (process.env.EXIT === "kept" ? exit : process.exit)(0); } catch {}
  };
  session.attach(() => void closed.then(late), { global: true });
}));
test("second", () => Session.open({}, async (session) => {
  session.attach(() => console.log("own"), { global: true });
  goOn();
  await session.step();
  assert.equal(session.transcript, "own");
}));`;
const LATE_ALONE = LATE.replace(/session.attach\(\(\) => console.log\("own"\).*/, "").replace(
  '"own");',
  '""); console.log("went on");',
);

describe.each(Object.entries({ vitest, jest, nodeTest }))("under %s", (name, runner) => {
  const isModule = runner.file.endsWith(".mjs");
  const inBand = name === "jest" ? ["--runInBand"] : [];

  test("an app is in colour whatever the shell, and nothing else is", () => {
    const imports = isModule
      ? 'import { execFileSync } from "node:child_process"; import painted from "./app.cjs";'
      : 'const { execFileSync } = require("node:child_process"), painted = require("./app.cjs");';
    const run = project(
      runner,
      { [runner.file]: runner.prelude + imports + COLORS, "app.cjs": APP },
      { picocolors: "picocolors", chalk: isModule ? "chalk" : "jest-util/node_modules/chalk" },
    );
    const { status, output } = run(
      { CI: "1", GITLAB_CI: "1", TERM: "xterm", COLORTERM: "" },
      inBand,
    );
    expect(status, output).toBe(0);
    expect(output).toContain("{ logged: 1 }");
    expect(output).not.toContain("\x1b[3");
  }, 120_000);

  test("an app that outlives its session prints nothing, and its exit fails the run", () => {
    const other = runner.file.replace("menu", "other");
    const run = project(runner, {
      [runner.file]: runner.prelude + LATE,
      [other]: runner.prelude + LATE_ALONE,
    });
    const quiet = run({}, inBand);
    expect(quiet.status, quiet.output).toBe(0);
    expect(quiet.output).not.toContain("LATE");
    // What vitest gives for a module to keep only throws.
    const exiting = run({ EXIT: name === "vitest" ? "plain" : "kept" }, [...inBand, other]);
    expect(exiting.status, exiting.output).toBe(1);
    expect(exiting.output).toMatch(/after its session closed/);
    expect(exiting.output).toContain("went on");
  }, 120_000);
});

test("the README's example stores the same screen in any shell, or says why not", () => {
  const example = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"))[1];
  const spec = example.replace(
    'await session.press("Enter")',
    "await expect(session).toMatchScreen(); $&",
  );
  const last = `${spec.replace('import "ghostspec/vitest";', "")}\nimport "ghostspec/vitest";`;
  const ticked = last.replaceAll("select", "checkbox").replace('"Down"', '"Down", "Space"');
  const files = {
    "first.test.mjs": spec,
    "last.test.mjs": last,
    "ticked.test.mjs": ticked.replace('toBe("coffee")', 'toEqual(["coffee"])'),
  };
  const run = project({ args: vitest.args }, files, { "@inquirer": "@inquirer" });
  const stored = run();
  expect(stored.status, stored.output).toBe(0);
  const { output } = run({ NO_COLOR: undefined, FORCE_COLOR: "1", CI: "1" });
  expect(output).not.toMatch(/FAIL.*(first|last)\.test/);
  expect(output).toContain('Hint: The spec imports "@inquirer/prompts" before "ghostspec/vitest"');
}, 120_000);
