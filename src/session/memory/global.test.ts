import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { stdout as importedStdout } from "node:process";
import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { Listr } from "listr2";
import ora from "ora";
import { expect, test, vi } from "vitest";
import { failureOf, nodeChild, openSession } from "../apps.support.js";

const keptStdout = process.stdout;

function attached(app, options = {}) {
  const session = openSession({ columns: 60, rows: 12, deadline: 30_000, ...options });
  session.attach(app, { global: true });
  return session;
}

const greeter = (...args) =>
  new Command("greet")
    .argument("<name>")
    .action((name) => console.log("Hello, %s", name))
    .parseAsync(args, { from: "user" });

test.each([
  [["Ann"], 0, /^Hello, Ann$/],
  [["--help"], 0, /^Usage: greet \[options\] <name>/],
  [[], 1, /^error: missing required argument 'name'$/],
])("commander with %j exits with %i", async (args, code, text) => {
  const session = attached(() => greeter(...args));
  expect(await session.waitForExit()).toEqual({ code, signal: null });
  expect(session.transcript).toMatch(text);
});

test("ora spins, in CI too, and Ctrl+C ends the app and not the runner", async () => {
  vi.stubEnv("CI", "true");
  let spinner = null;
  const session = attached(() => {
    ora("One").start().succeed();
    spinner = ora("Loading").start();
  });
  await session.waitFor(/⠹ Loading/);
  expect(session.screen.line(0)).toBe("✔ One");
  await session.press("Ctrl+c");
  spinner.stop();
  await session.close();
  expect(process.env.CI).toBe("true");
  vi.unstubAllEnvs();
});

test("listr2 draws its tasks in place", async () => {
  let finish = null;
  const built = new Promise((resolve) => {
    finish = resolve;
  });
  const tasks = [
    { title: "Fetch", task: () => {} },
    { title: "Build", task: () => built },
  ];
  const session = attached(() => new Listr(tasks).run());
  await session.waitFor(/✔ Fetch\n. Build/);
  finish();
  await session.waitForExit();
  expect(session.transcript).toBe("✔ Fetch\n✔ Build");
});

const exitTwice = () => {
  try {
    console.log("before");
    process.exit(3);
  } catch {
    console.log("after");
    process.exit(1);
  }
};

test.each([
  ["at once", exitTwice],
  ["from its promise", () => Promise.resolve().then(exitTwice)],
  ["from a promise that nobody awaits", () => void Promise.resolve().then(exitTwice)],
  ["from a timer", () => void setTimeout(exitTwice)],
  ["from a listener", () => void process.stdin.setRawMode(true).on("data", exitTwice)],
])("an exit %s is the app's, and nothing after it shows", async (_, app) => {
  const session = attached(app);
  await session.press("q");
  expect(await session.waitForExit()).toEqual({ code: 3, signal: null });
  expect(session.transcript).toMatch(/^q?before$/);
  expect((await failureOf(session.waitFor("after"))).reason).toBe("exit");
});

test("an app that exits when its input ends does so at the close, and not the runner", async () => {
  const exiting = vi.fn(() => process.exit(0));
  await attached(() => createInterface(process.stdin).on("close", exiting)).close();
  expect(exiting.mock.results[0].value.name).toBe("AppExit");
});

test("under node:test the report is whole, and an exit after the close fails the run", async () => {
  const spec = `
    import { test } from "node:test";
    import { Session } from "ghostspec";
    const app = () => void setImmediate(() => { console.log("inside"); process.exit(4); });
    test("first", () => {});
    test("second", () => Session.open({}, async (session) => {
      session.attach(app, { global: true });
      const { code } = await session.waitForExit();
      if (code !== 4 || session.transcript !== "inside") throw new Error(session.transcript);
    }));
    test("third", async () => {
      let closed;
      const late = () => void new Promise((resolve) => (closed = resolve)).then(() => process.exit(0));
      await Session.open({}, (session) => session.attach(late, { global: true }));
      closed();
      await new Promise(setImmediate);
    });`;
  const runner = nodeChild(spec, { columns: 100 });
  expect((await runner.waitForExit()).code).toBe(1);
  expect(runner.transcript).toMatch(/✔ first.*\n✔ second.*after its session closed/s);
});

test("a signal to itself goes to the app's listeners, or else ends it", async () => {
  const session = attached(() => {
    const listener = (signal) => console.log(signal);
    process.on("SIGTERM", listener).kill(process.pid);
    process.off("SIGTERM", listener).kill(process.pid, "SIGINT");
  });
  expect(await session.waitForExit()).toEqual({ code: null, signal: "SIGINT" });
  expect(session.transcript).toBe("SIGTERM");
});

test("process.exitCode is the app's code, and an error still fails the spec", async () => {
  const session = attached(async () => {
    const lines = createInterface(process.stdin, process.stdout);
    process.exitCode = Number(await lines.question("Code? "));
    lines.close();
  });
  await session.type("1\n");
  expect((await session.waitForExit()).code).toBe(1);
  await session.close();
  expect(process.exitCode).toBeUndefined();
  const broken = attached(() => Promise.reject(new Error("boom")));
  await expect(broken.waitForExit()).rejects.toThrow("The attached app threw Error: boom");
});

test("streams that were imported or kept reach the screen, but only from the app", async () => {
  const session = attached(() => {
    importedStdout.write(`${importedStdout.columns} columns\n`);
    keptStdout.write("kept\n");
  });
  keptStdout.write("");
  keptStdout.write("\r");
  expect(session.feed.text).toBe("60 columns\r\nkept\r\n");
});

test("the app works in the workspace, and all is put back at the close", async () => {
  const state = () => [
    ...[process.stdin, process.stdout, process.stderr, process.stdout.write, importedStdout],
    ...[
      process.exit,
      process.kill,
      console.log,
      process.cwd(),
      JSON.stringify(Object.entries(process.env).sort()),
    ],
    process.listenerCount("exit"),
  ];
  await attached(() => {}).close();
  const before = state();
  const session = attached(() => writeFileSync("out", `${homedir()} ${process.env.NAME}`), {
    workspace: {},
    environment: { NAME: "Ann" },
  });
  expect(readFileSync(join(session.workspace, "out"), "utf8")).toMatch(/\/home Ann$/);
  const second = openSession();
  expect(() => second.attach(() => {}, { global: true })).toThrow("Another session has");
  await second.close();
  await session.close();
  expect(state().map((value, index) => value === before[index])).not.toContain(false);
  expect(() => openSession().attach(() => {}, { global: "yes" })).toThrow("true or false");
});

test("a process.exit that a module kept from its import is the app's exit too", async () => {
  const runner = nodeChild(`
    import { Session } from "ghostspec";
    const { exit } = process;
    process.on("exit", (code) => console.log("real exit", code));
    for (const app of [() => exit(3), async () => exit(), () => void setTimeout(exit, 0, 1)]) {
      const code = await Session.open({}, async (session) => {
        session.attach(app, { global: true });
        return (await session.waitForExit()).code;
      });
      await new Promise(process.nextTick);
      console.log("app", code);
    }`);
  expect((await runner.waitForExit()).code).toBe(0);
  expect(runner.transcript).toBe("app 3\napp 0\napp 1\nreal exit 0");
});

test("an uncaught error in the app is not taken for its exit", async () => {
  const runner = nodeChild(`
    import { writeSync } from "node:fs";
    import { Session } from "ghostspec";
    process.on("exit", (code) => writeSync(1, "real exit " + code + "\\n"));
    const session = Session.open({});
    session.attach(() => void setTimeout(() => JSON.parse("{")), { global: true });
    await session.waitForExit();`);
  expect((await runner.waitForExit()).code).toBe(1);
  expect(runner.transcript).toMatch(/real exit 1.*SyntaxError/s);
});

test.each([
  ["process.exit", () => process.exit(4)],
  ["process.exitCode", () => Object.assign(process, { exitCode: 4 })],
])("a late %s fails a spec that was told of code 0", async (_, fail) => {
  const session = attached(async () => void process.stdin.setRawMode(true).on("data", fail));
  expect((await session.waitForExit()).code).toBe(0);
  await session.press("q");
  await expect(session.close()).rejects.toThrow("went on and exited with code 4");
  expect(process.exitCode).toBeUndefined();
});

test("a wait for the exit of an app that returned no promise says so", async () => {
  const session = attached(() => console.log("done"));
  await expect(session.waitForExit({ deadline: 0 })).rejects.toThrow("returned no promise");
});
