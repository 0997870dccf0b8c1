import { afterEach, describe, expect, test, vi } from "vitest";
import { runMatcher } from "../assert/index.js";
import { watched } from "../pty/child.support.js";
import { TraceLog } from "../trace/log.js";
import { findSteps } from "../trace/steps.js";
import { storedStep } from "../trace/stored-step.js";
import { failureOf, nodeChild, openSession, shellChild } from "./apps.support.js";
import { callSite } from "./index.js";

afterEach(() => vi.unstubAllEnvs());

const check = (subject, name, ...args) =>
  runMatcher(
    name.replace("not.", ""),
    { negated: name.startsWith("not."), site: () => callSite(check) },
    subject,
    args,
  );

/** A failing check is judged when the program has finished reacting, so it needs no more time. */
const SOON = { deadline: 50 };

/** Shows `OK`, and runs `onKey` for each key. `show` replaces the screen. */
const program = (onKey, setUp = "") => `
  const show = (text) => stdout.write("\\x1b[H\\x1b[2J" + text);
  const later = (ms, text) => setTimeout(() => show(text), ms);
  ${setUp};
  stdin.setRawMode(true).on("data", async (key) => { ${onKey}; });
  show("OK");`;

const PLACES = {
  "in memory"(source) {
    const session = openSession({ deadline: 30_000 });
    session.attach(({ stdin, stdout }) => new Function("stdin", "stdout", source)(stdin, stdout));
    return session;
  },
  "on a terminal": (source) => nodeChild(`const { stdin, stdout } = process; ${source}`),
  unwatched(source) {
    vi.stubEnv("GHOSTSPEC_WATCH", "0");
    return PLACES["on a terminal"](source);
  },
};

describe.each(Object.keys(PLACES))("%s", (place) => {
  const afterEnter = async (...parts) => {
    const session = PLACES[place](program(...parts));
    await session.waitFor("OK");
    await session.press("Enter");
    return session;
  };

  test.each([20, 200])("an absence fails for text that comes %i ms later", async (ms) => {
    const session = await afterEnter(`stdout.write("."); later(${ms}, "Error")`);
    await expect(check(session, "not.toShow", "Error", SOON)).rejects.toThrow("not to show");
  });

  test("a check that held before the input fails if the input ends that", async () => {
    const session = await afterEnter('stdout.write("."); later(30, "FAILED")');
    const failures = [check(session, "toShow", "OK", SOON), session.waitFor("OK", SOON)];
    for (const error of await Promise.all(failures.map(failureOf)))
      expect(error.message).toContain("FAILED");
  });

  test("a check that held before the input passes if it still does", async () => {
    const session = await afterEnter('show(""); later(30, "OK again")');
    await check(session, "toShow", "OK");
    await check(session, "not.toShow", "Error");
    expect(session.screen.line(0)).toBe("OK again");
  });

  test("a check that the input made true passes at once, while the program ticks", async () => {
    const session = await afterEnter('show("Saved"); setInterval(() => {}, 100)');
    const waits = [];
    session.observe({ action: (action) => () => waits.push(action.waited) });
    await check(session, "toShow", "Saved");
    expect(waits).toEqual([undefined]);
  });

  test("a key that is taken up by the next tick of a game is waited for", async () => {
    const loop = 'let keys = 0; setInterval(() => keys && show("Error"), 60)';
    const session = await afterEnter("keys++", loop);
    await expect(check(session, "not.toShow", "Error", SOON)).rejects.toThrow("not to show");
  });
});

describe("in memory", () => {
  const open = (...parts) => PLACES["in memory"](program(...parts));

  test.each([
    ["toHaveCount(0)", (session) => check(session.getByText("Error"), "toHaveCount", 0, SOON)],
    ["not.toHavePrinted", (session) => check(session, "not.toHavePrinted", "Error", SOON)],
    ["not.toHaveShown", (session) => check(session, "not.toHaveShown", "Error", SOON)],
    ["toHaveState", (session) => check(session, "toHaveState", { title: "" }, SOON)],
    ["toShowLine", (session) => check(session, "toShowLine", 0, "OK", SOON)],
    ["a locator", (session) => session.waitFor(session.getByText("OK"), SOON)],
    ["a function", (session) => session.waitFor((screen) => !screen.includes("Error"), SOON)],
  ])("%s is not passed by the old screen", async (_, run) => {
    const session = open(String.raw`later(30, "\x1b]2;changed\x07Error")`);
    await session.press("Enter");
    await expect(run(session)).rejects.toThrow("Expected");
  });

  test.each([
    ["a chain of timers", 'setTimeout(() => later(300, "Error"), 300)'],
    ["a file", 'await process.getBuiltinModule("fs/promises").readdir("/"); later(1, "Error")'],
    [
      "a child process",
      'process.getBuiltinModule("child_process").exec("true", () => show("Error"))',
    ],
  ])("an absence waits for %s", async (_, onKey) => {
    const session = open(onKey);
    await session.press("Enter");
    await expect(check(session, "not.toShow", "Error", SOON)).rejects.toThrow("not to show");
  });

  test("an absence is not passed by the blank between two frames", async () => {
    const session = open('show(""); later(30, "OK")');
    await session.press("Enter");
    await expect(check(session, "not.toShow", "OK", SOON)).rejects.toThrow("not to show");
  });

  test("the release of a key is part of its press", async () => {
    const onKey = 'if (!key.includes(":3")) { show("Saved"); later(400, "gone"); }';
    const session = open(onKey, String.raw`stdout.write("\x1b[>11u")`);
    await session.press("s");
    await check(session, "toShow", "Saved", SOON);
  });

  test.each([
    [
      "setInterval",
      "const timer = setInterval(() => ticks++, 20); stop = () => clearInterval(timer)",
    ],
    [
      "a loop of setTimeout",
      "let timer; const tick = () => { ticks++; timer = setTimeout(tick, 20); }; tick();" +
        "stop = () => clearTimeout(timer)",
    ],
  ])("%s from before the input is waited for only once", async (_, loop) => {
    const onKey =
      'if (key == "q") stop(); else if (key == "a") ticks = 0; else show(String(ticks))';
    const session = open(onKey, `let ticks = 0, stop; ${loop}`);
    await session.press("a");
    await check(session, "not.toShow", "Error");
    await session.press("b", "q");
    // Followed to the limit, it would have ticked some 70 times.
    expect(Number(session.screen.line(0))).toBeLessThan(15);
  });

  test("settle waits for a throttled paint that the spec's own call has caused", async () => {
    const session = openSession();
    const { stdout } = session.terminal;
    setTimeout(() => stdout.write("painted"), 33);
    await session.settle();
    expect(session.screen.line(0)).toBe("painted");
  });

  test("the trace says why a step was held up", async () => {
    const session = open('later(500, "done")');
    const log = new TraceLog(session, {});
    session.observe(log);
    await session.press("Enter");
    await check(session, "not.toShow", "Error");
    const { step } = findSteps(log.read().events, undefined, { find: () => ({}) }, false).at(-1);
    expect(storedStep({ step: { ...step, duration: 0 } }).waited).toMatch(
      /^Waited \d+ ms for the program's short timers/,
    );
  });

  test("a wait for the reaction can be aborted", async () => {
    const session = open("");
    session.terminal.stdin.on("data", () => setTimeout(() => {}, 500));
    await session.press("Enter");
    const controller = new AbortController();
    const failure = failureOf(check(session, "not.toShow", "x", { signal: controller.signal }));
    await session.step();
    controller.abort();
    expect((await failure).details.reason).toBe("aborted");
  });
});

describe("an absence", () => {
  test("is judged only once the program has started", async () => {
    const session = shellChild("sleep 0.7; echo Error; read x");
    const error = await failureOf(check(session, "not.toShow", "Error", { deadline: 1500 }));
    expect(error.message).toContain("not to show");
  });

  test.runIf(watched)("passes for a program that prints nothing and waits for a key", async () => {
    await check(openSession({ command: ["cat"], deadline: 600_000 }), "not.toShow", "Error");
  });

  test("waits for the answer to a signal", async () => {
    const session = nodeChild(`
      process.on("SIGUSR2", () => setTimeout(() => console.log("Error"), 100));
      process.stdin.resume();
      console.log("ready");`);
    await session.waitFor("ready");
    await session.settle();
    session.kill("SIGUSR2");
    await expect(check(session, "not.toShow", "Error", SOON)).rejects.toThrow("not to show");
  });
});
