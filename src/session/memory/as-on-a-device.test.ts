// Each app runs both as a command and in memory, and the real process says what is right.
import { expect, test, vi } from "vitest";
import "ghostspec/vitest";
import { failureOf, nodeChild, openSession, rawApp } from "../apps.support.js";

const waitForInput = "process.stdin.resume(); console.log('ready');";
const onExit = "process.on('exit', (code) => console.log('bye', code));";
const exitOn = (signal) =>
  `void process.stdout; process.once('${signal}', (name) => { console.log(name, process.stdout.columns); process.exit(5) });`;

test.each([
  ["Ctrl+C with a listener", exitOn("SIGINT") + onExit, (session) => session.press("Ctrl+c")],
  ["Ctrl+C with none", onExit, (session) => session.press("Ctrl+c")],
  ["kill with a listener", exitOn("SIGTERM") + onExit, (session) => session.kill()],
  ["kill with none", onExit, (session) => session.kill("SIGUSR2")],
  ["SIGKILL", exitOn("SIGTERM") + onExit, (session) => session.kill("SIGKILL")],
  ["a resize", exitOn("SIGWINCH"), (session) => session.resize(50, 6)],
  [
    "a resize with no listener",
    exitOn("SIGTERM"),
    (session) => session.resize(50, 6).then(() => session.kill()),
  ],
  [
    "an exit listener that sets the code",
    `${exitOn("SIGTERM")} process.on('exit', () => { process.exitCode = 7 });`,
    (session) => session.kill(),
  ],
  [
    "an exit listener that exits",
    `${exitOn("SIGTERM")} process.on('exit', () => process.exit(8)); ${onExit}`,
    (session) => session.kill(),
  ],
])("%s ends an app as it ends a process", async (_, source, act) => {
  const outcomeOf = async (session) => {
    await expect(session).toShow("ready");
    await act(session);
    const outcome = [{ ...(await session.waitForExit()) }, session.transcript];
    await session.close();
    return outcome;
  };
  const real = await outcomeOf(nodeChild(source + waitForInput));
  const session = openSession();
  const listeners = () => ["exit", "SIGINT", "SIGTERM"].map((name) => process.listeners(name));
  session.attach(new Function(source + waitForInput), { global: true });
  expect(await outcomeOf(session)).toEqual(real);
  expect(String(listeners())).not.toMatch(/console\.log|exitCode = 7/);
});

test("exit listeners run when the app's promise settles, and only the app's", async () => {
  const session = openSession();
  const ours = vi.fn();
  const app = async () => void process.on("exit", (code) => console.log("bye", code));
  session.attach(app, { global: true });
  process.on("exit", ours);
  await expect(session).toExitWith(0);
  process.off("exit", ours);
  expect([session.transcript, ours.mock.calls]).toEqual(["bye 0", []]);
});

test("a signal that the spec sent is no crash", async () => {
  for (const act of [(session) => session.kill(), (session) => session.press("Ctrl+c")]) {
    const session = openSession();
    session.attach(() => void process.stdin.resume(), { global: true });
    await act(session);
    await session.close();
  }
});

test("an app that does not have the process cannot be signalled", () => {
  expect(() => rawApp().session.kill()).toThrow("global: true");
});

test.each(["data", "readable"])("a long paste comes in pieces, by %s", async (event) => {
  const session = openSession();
  const pieces = [];
  session.attach(({ stdin, stdout }) => {
    stdin.setRawMode(true).on(event, (chunk = stdin.read()) => chunk && pieces.push(chunk));
    stdout.write("\x1b[?2004h");
  });
  const text = "é".repeat(200_000);
  await session.paste(text);
  await session.press("Enter");
  // Linux keeps 4,096 bytes of a terminal's input, less one.
  expect(Math.max(...pieces.map(({ length }) => length))).toBe(4095);
  expect(String(Buffer.concat(pieces))).toBe(`\x1b[200~${text}\x1b[201~\r`);
});

test("a timeout under fake timers says that the clock is frozen", async () => {
  const { session } = rawApp("Loading");
  const message = async () => (await failureOf(session.waitFor("Done", { deadline: 0 }))).message;
  expect(await message()).not.toContain("frozen");
  vi.useFakeTimers();
  const faked = await message().finally(() => vi.useRealTimers());
  expect(faked).toContain("clock is frozen");
  const child = nodeChild(`
    import { mock } from "node:test";
    import { Session } from "ghostspec";
    mock.timers.enable();
    const { message } = await Session.open({ deadline: 0 }, (session) => session.waitFor("x")).catch((e) => e);
    console.log("frozen:", message.includes("clock is frozen"));`);
  await expect(child).toHavePrinted("frozen: true");
});
