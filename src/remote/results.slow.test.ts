// A saved test must fail when what the session achieved is broken and nothing else is. Each task's
// `fault` changes the program's setup so that it starts and takes every key as before.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { reportOf } from "../spec/spec.support.js";
import { opened, PATIENCE } from "./sessions.support.js";

const RUNS = Number(process.env.RUNS ?? 1);

vi.setConfig({ testTimeout: 120_000 + RUNS * 30_000 });

const PEOPLE = "name,age\nGrace,85\nAda,36\nLinus,54\nEdsger,72\n";
const FRUIT = "pear\napple\nplum\nfig\n";

const TASKS = {
  "nvim writes a file": {
    needs: "nvim",
    files: { "a.txt": "milk\n", "init.vim": "" },
    command: ["nvim", "--clean", "-n", "-u", "init.vim", "a.txt"],
    calls: [
      ["type", "obread"],
      ["press", "Escape"],
      ["type", ":wq\n"],
    ],
    fault: { "init.vim": "autocmd BufWriteCmd * set nomodified\n" },
    fails: /file: a.txt/,
  },
  "VisiData sorts a table": {
    needs: "vd",
    files: { "a.csv": PEOPLE, rc: "options.motd_url = ''\n" },
    command: ["vd", "--config", "rc", "a.csv"],
    calls: [
      ["wait", "Edsger"],
      ["press", "["],
    ],
    fault: {
      rc: "options.motd_url = ''\nSheet.addCommand('[', 'sort-asc', 'orderBy(None, columns[1])')\n",
    },
    fails: /Ada\.\*Edsger\.\*Grace\.\*Linus/,
  },
  "ncdu deletes a row": {
    needs: "ncdu",
    files: { "d/big.log": "x".repeat(90_000), "d/notes.txt": "x".repeat(20_000), "d/z": "x" },
    command: ["ncdu", "-0", "--color", "off", "d"],
    calls: [
      ["wait", "big.log"],
      ["press", "d"],
      ["press", "Left"],
      ["press", "Enter"],
    ],
    // It deletes in a copy, so the row goes and the file stays.
    launch: 'exec "$@"',
    fault: { launch: 'cp -r d ~/d; cd; exec "$@"' },
    holds: "not: { text: big.log }",
    fails: /not: \{ file: d\/big.log/,
  },
  "fzf drops a row": {
    needs: "fzf",
    files: { list: FRUIT },
    launch: `exec "$@" --bind 'ctrl-x:reload(grep -v plum list)' <list`,
    command: ["fzf"],
    calls: [
      ["wait", "4/4"],
      ["press", "Ctrl+x"],
      ["wait", "3/3"],
    ],
    fault: { launch: `exec "$@" --bind 'ctrl-x:reload(grep -v fig list)' <list` },
    fails: /not: \{ text: plum/,
  },
  "fzf moves its selection": {
    needs: "fzf",
    files: { list: FRUIT },
    launch: 'exec "$@" <list',
    command: ["fzf"],
    calls: [
      ["wait", "4/4"],
      ["press", "Up"],
    ],
    fault: { launch: 'exec "$@" --bind up:up+up <list' },
    fails: /apple.*highlighted/,
  },
  "nano saves a file": {
    needs: "nano",
    files: { "a.txt": "milk\n", rc: "" },
    command: ["nano", "--rcfile", "rc", "a.txt"],
    calls: [
      ["type", "oat "],
      ["press", "Ctrl+s"],
      ["press", "Ctrl+x"],
    ],
    launch: 'exec "$@"',
    fault: { launch: '"$@"; echo milk >a.txt' },
    fails: /file: a.txt/,
  },
  "whiptail ticks a box": {
    needs: "whiptail",
    files: {},
    launch: 'exec "$@" tea "" off milk "" off',
    command: ["whiptail", "--checklist", "Order", "12", "40", "3"],
    calls: [
      ["wait", "milk"],
      ["press", "Down"],
      ["press", "Space"],
    ],
    fault: { launch: 'exec "$1" --menu Order 12 40 3 "[ ] tea" "" "[ ] milk" ""' },
    fails: /\[\*\] milk/,
  },
  "sqlite3 exports a table": {
    needs: "sqlite3",
    files: { rc: "create table t(a, b); insert into t values ('tea', 2);\n" },
    command: ["sqlite3", "-init", "rc"],
    calls: [
      ["type", ".once out.txt\n"],
      ["type", "select * from t;\n"],
      ["type", ".quit\n"],
    ],
    fault: { rc: "create table t(a, b); insert into t values ('tea', 20);\n" },
    fails: /file: out.txt/,
  },
  "mc makes a directory": {
    needs: "mc",
    files: { "a.txt": "" },
    launch: 'exec "$@"',
    command: ["mc", "--nosubshell"],
    calls: [
      ["wait", "a.txt"],
      ["press", "F7"],
      ["type", "photos\n"],
      ["press", "F10"],
    ],
    fault: { launch: '"$@"; rmdir photos' },
    fails: /file: photos/,
  },
};

function write(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

for (const [
  name,
  { needs, files, launch, command, calls, fault, fails, holds = "" },
] of Object.entries(TASKS)) {
  testWith(needs, `${name}: the saved test fails when only that is broken`, async () => {
    const workspace = scratchDirectory({ ...files, ...(launch && { launch }) });
    const program = launch ? ["sh", "launch", ...command] : command;
    const { cwd, done, saved } = await opened(program, { workspace, timeout: PATIENCE });
    for (const [verb, given] of calls)
      await done(verb, verb === "press" ? { keys: [given] } : { text: given });
    const { content } = await saved();
    expect(content).toContain(holds);
    write(cwd, { "a.spec.yml": content });
    const good = await reportOf(cwd, ["--repeat", `${RUNS}`]);
    expect(good.tests, content + good.tests[0]?.failure?.message).toMatchObject([{ failures: 0 }]);

    write(workspace, fault);
    // Only the check that is meant to fail is hurried.
    const line = content.split("\n").findIndex((one) => fails.test(one));
    expect(line, content).toBeGreaterThan(0);
    const hurry = (one, at) =>
      at === line
        ? one.replace(
            /expect: (?:\{ (.*) \}|(.*))$/,
            (_, map, text) => `expect: { ${map ?? `text: ${text}`}, timeout: 1000 }`,
          )
        : one;
    write(cwd, { "a.spec.yml": content.split("\n").map(hurry).join("\n") });
    const { failure } = (await reportOf(cwd)).tests[0];
    expect(failure?.line, content + failure?.message).toBe(line + 1);
  });
}
