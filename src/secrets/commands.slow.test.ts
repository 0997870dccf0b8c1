// The rule through the `ghostspec` command: nothing that it prints or writes may hold a secret.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, runCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { record } from "../script/demo.support.js";
import { Session } from "../session/index.js";
import { LOCAL, sh, specText } from "../spec/spec.support.js";
import { expectNoPart, KEY, PASSWORD, textsIn } from "./secrets.support.js";

const TOKEN = ["ghp", "Zt5Vw1Hs8Jd3Nf6Qb0Yc4Ur7Ge2Ko9Lm5Xa1"].join("_");

async function expectNowhere(cwd, printed, ...secrets) {
  const texts = { printed, ...(await textsIn(cwd)) };
  for (const [name, text] of Object.entries(texts)) {
    if (/^a\.(spec\.)?yml$/.test(name)) continue;
    for (const secret of secrets) expectNoPart(`${name}: ${text}`, secret);
  }
  return texts;
}

async function runSpec(cwd, env) {
  const args = ["test", "--json", "--junit", "junit.xml"];
  const { stdout, stderr } = await runCli(args, {
    cwd,
    env: { ...LOCAL, GHOSTSPEC_TRACES: "on", ...env },
  });
  const { tests } = JSON.parse(stdout || stderr);
  return { tests, printed: stdout + stderr };
}

const markersOf = async (cwd, { failure }) =>
  (await Recording.open(join(cwd, failure.trace.replace(/html$/, "dump")))).markers();

testWith("bash", "a demo's password at read -s is in no dump, cast or picture", async () => {
  const steps = [
    { type: "read -s pw; echo thanks\n" },
    { type: `${PASSWORD}\n` },
    { expect: "thanks" },
  ];
  const { cwd, keys, stderr } = await record({ shell: "bash", typingSpeed: 10, steps });
  expect(keys.map(([, key]) => key).join("")).toBe("read -s pw; echo thanks\r\r");
  for (const args of [
    ["-o", "a.cast"],
    ["-o", "a.svg", "--animate", "--keys"],
  ])
    expect((await runCli(["export", "a.dump", ...args], { cwd })).code).toBe(0);
  await expectNowhere(cwd, stderr, PASSWORD);
});

test.each([
  ["passes", [], "done", 0],
  ["passes in real time", ["--realtime"], "done", 0],
  ["fails", [], { text: "never", timeout: 0 }, 1],
])(
  "a hidden part leaves only its last screen in a demo that %s",
  async (_, args, check, status) => {
    const value = "hiddenV4lue9Xk2";
    const steps = [
      ...[
        { expect: "ready" },
        { sleep: "5ms" },
        "hide",
        { type: `${value}\n` },
        { expect: "left" },
        "show",
      ],
      ...[{ type: "x\n" }, { expect: check }],
    ];
    // What is left on the screen pushes the line into the scrollback, which nothing clears.
    const program = sh(
      "echo ready; read a; seq 9; printf '\\033[1mleft'; read b; echo done; read c",
    );
    const { cwd, code, stderr, frames } = await record({ ...program, rows: 4, steps }, args);
    expect(code, stderr).toBe(status);
    const dump = status ? "a.dump.partial" : "a.dump";
    expect(frames[0][1]).toBe("ready");
    const recording = await Recording.open(join(cwd, dump));
    const last = [...recording.snapshots()].at(-1);
    expect(last.lines.slice(-3)).toEqual([[{ t: "leftx", b: true }], [{ t: "done", b: true }], ""]);
    expect((await runCli(["export", dump, "-o", "a.cast"], { cwd })).code).toBe(0);
    await expectNowhere(cwd, "", value);
  },
);

testWith("bash", "a hidden export is not in a demo, which is the same each time", async () => {
  const steps = [
    "hide",
    { run: "export DEPLOY=hiddenV4lue9Xk2; clear" },
    "show",
    { run: "echo hi" },
  ];
  const { cwd, frames } = await record({ shell: "bash", steps });
  expect(frames[0]).toEqual([0, "$"]);
  await expectNowhere(cwd, "", "V4lue9Xk2");
  expect((await runCli(["record", "--check", "a.yml"], { cwd })).code).toBe(0);
});

testWith("bash", "a telling variable is in no log, report, trace or recording", async () => {
  const never = { expect: { text: "never", timeout: 0 } };
  const cwd = scratchDirectory({
    "a.spec.yml": specText(
      { columns: 30 },
      {
        argument: {
          command: ["sh", "-c", 'echo "bad key $2"; exit 3', "app", "--key", `\${API_KEY}`],
          record: "argument.dump",
          steps: [{ expect: "never" }],
        },
        env: {
          shell: "bash",
          record: "env.dump",
          steps: [{ run: "env | grep -e API_ -e USE_" }, never],
        },
        missing: { command: [`./\${API_KEY}`], steps: [never] },
      },
    ),
  });
  const { tests, printed } = await runSpec(cwd, { API_KEY: KEY, USE_TOKEN: "true" });
  expect(tests.map(({ status }) => status)).toEqual(Array(3).fill("failed"));
  expect(tests[0].failure.message).toContain("bad key [REDACTED:secret]");
  expect(tests[1].failure.message).toContain("USE_TOKEN=true");
  const texts = await expectNowhere(cwd, printed, KEY);
  expect(Object.keys(texts).filter((name) => name.endsWith(".dump"))).toHaveLength(4);
});

test("with a secret step, a token is in no golden, and a failure keeps its detail", async () => {
  const program = 'printf "Password: "; read -r a; echo "$ISSUED"; echo "hello $WHO"; read b';
  const steps = [
    ...[{ expect: "Password:" }, { secret: "WORD" }, { press: "Enter" }],
    ...[{ expect: "hello" }, { expect: { screen: "in", timeout: 1000 } }],
  ];
  const cwd = scratchDirectory({ "a.spec.yml": specText(sh(program), { login: steps }) });
  const env = { WORD: PASSWORD, ISSUED: TOKEN };
  expect((await runSpec(cwd, { ...env, WHO: "Ann" })).tests[0].status).toBe("passed");
  const { tests, printed } = await runSpec(cwd, { ...env, WHO: "Bob" });
  const texts = await expectNowhere(cwd, printed, PASSWORD, TOKEN.slice(4));
  expect(texts["a.spec.in.txt"]).toContain("hello Ann");
  const markers = await markersOf(cwd, tests[0]);
  expect(markers.map(({ label }) => label).join()).toMatch(/press\W+Enter/);
  const failed = markers.filter(({ data }) => data.step?.error);
  expect(failed).toHaveLength(1);
  for (const text of [tests[0].failure.message, failed[0].data.step.error])
    expect(text).toMatch(/hello Ann.*hello Bob/s);
});

test("a spec that cannot be read does not quote a variable's value", async () => {
  const spec = specText({ ...sh("cat"), columns: `\${API_KEY}` }, { one: [{ expect: "a" }] });
  const cwd = scratchDirectory({ "a.spec.yml": spec });
  const { printed } = await runSpec(cwd, { API_KEY: KEY });
  expect(printed).toContain("columns");
  await expectNowhere(cwd, printed, KEY);
});

for (const flags of [[], ["--no-redact"]]) {
  testWith("vim", `session ${flags} saves no key that was typed into vim's field`, async () => {
    const cwd = scratchDirectory();
    const env = { GHOSTSPEC_SESSION_DIR: join(scratchDirectory(), "sessions"), API_KEY: KEY };
    const session = async (...args) => {
      const { code, stdout, stderr } = await runCli(["session", ...args], { cwd, env });
      expect(code, stdout + stderr).toBe(0);
      return stdout + stderr;
    };
    onTestFinished(() => runCli(["session", "close"], { cwd, env }));
    await session("open", ...flags, "--", "vim", "--clean", "-n");
    await session("type", ":put =$API_KEY\\n");
    expect(await session("type", ":X\\n")).toContain("Enter encryption key:");
    await session("type", `${PASSWORD}\\n`);
    await session("press", ...PASSWORD, "Enter");
    for (const name of ["b.spec.yml", "b.test.ts", "b.dump"]) await session("save", name);
    const texts = await expectNowhere(cwd, "", PASSWORD, KEY);
    expect(texts["b.spec.yml"].match(/secret: PASSWORD\n/g)).toHaveLength(2);
  });
}

test("exec shows a variable's value to its user, and leaves it out of its dump", async () => {
  const cwd = scratchDirectory();
  const args = ["exec", "--dump", "a.dump", "--", "sh", "-c", 'echo "is $1 $API_KEY"', "sh", KEY];
  const { code, stdout } = await runCli(args, { cwd, env: { API_KEY: KEY } });
  expect([code, stdout]).toEqual([0, `is ${KEY} ${KEY}\r\n`]);
  expect((await expectNowhere(cwd, "", KEY))["a.dump"]).toContain("is [REDACTED:secret]");
});

test.each([
  ["key by key", (session) => session.type(`${PASSWORD}\n`)],
  ["at once", (session) => session.bytes(`${PASSWORD}\r`)],
])("exec leaves a password that is typed %s out of its dump", async (_, enter) => {
  const cwd = scratchDirectory();
  const asks = 'read -p "Name: " name; read -s -p "Sesame: " p; echo; echo "$name said $p"';
  const command = [...CLI, "exec", "--dump", "a.dump", "--", "bash", "-c", asks];
  await Session.open({ command, cwd, deadline: 30_000 }, async (session) => {
    await session.waitFor("Name:");
    await session.type("Adaline\n");
    await session.waitFor("Sesame:");
    await enter(session);
    expect((await session.waitForExit()).code).toBe(0);
    expect(session.screen.text).toContain(`Adaline said ${PASSWORD}`);
  });
  expect((await expectNowhere(cwd, "", PASSWORD))["a.dump"]).toContain("Adaline said [REDACTED");
});

test("session saves keys that went to a masked field as one variable, and the test runs", async () => {
  const field = `let typed = ""; process.stdout.write("Sesame ");
process.stdin.setRawMode(true).on("data", (key) => {
  typed += key;
  process.stdout.write(typed.endsWith("\\r") ? "\\r\\nlength " + (typed + process.argv[2]).length : "*");
});`;
  const cwd = scratchDirectory({ "field.cjs": field });
  const env = { GHOSTSPEC_SESSION_DIR: join(scratchDirectory(), "sessions"), API_KEY: KEY };
  const session = (...args) => runCli(["session", ...args], { cwd, env });
  onTestFinished(() => session("close"));
  await session("open", "--", process.execPath, "field.cjs", KEY);
  await session("press", ...PASSWORD, "Enter");
  expect((await session("save", "b.spec.yml")).stdout).toContain("set PASSWORD, API_KEY");
  const spec = (await expectNowhere(cwd, "", KEY))["b.spec.yml"];
  expect(spec).toMatch(/- secret: PASSWORD\n.*- press: Enter\n +- expect: .*length 34/s);
  expect(spec.match(/press/g)).toHaveLength(1);
  expect((await runSpec(cwd, { API_KEY: KEY, PASSWORD })).tests[0].status).toBe("passed");
});
