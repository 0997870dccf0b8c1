import { join } from "node:path";
import { expect, test } from "vitest";
import { runMatcher } from "../assert/index.js";
import { scratchDirectory } from "../files.support.js";
import { Screen } from "../model/index.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";
import { renderSvg, renderText } from "../render/index.js";
import "../runners/vitest/index.js";
import { failureOf, openSession, rawApp, shellChild } from "../session/apps.support.js";
import { Session } from "../session/index.js";
import { traceSession } from "../trace/index.js";
import { replayLog } from "../trace/replay.js";
import { SourceLines } from "../trace/source-lines.js";
import { expectNoPart, KEY, PASSWORD, textOfRecording } from "./secrets.support.js";

const reportOf = async (session) =>
  (await failureOf(session.waitFor("never", { deadline: 0 }))).stack;

/** The text that `toMatchScreen` would store. */
async function stored(subject, options = {}) {
  let text = "";
  const match = (actual) => {
    text = actual;
    return { ok: true, name: "one" };
  };
  const storedScreen = () => ({ mode: "update", peek: () => undefined, match });
  const context = { negated: false, site: () => ({}), storedScreen };
  await runMatcher("toMatchScreen", context, subject, [options]);
  return text;
}

/** A raw-mode field in memory that draws `draw(typed)` for each key. */
function field(prompt, draw, options = {}) {
  const app = rawApp(prompt, options);
  let typed = "";
  app.session.terminal.stdin.on("data", (chunk) => {
    if (String(chunk) === "\r") return app.write("\r\ndone");
    typed += chunk;
    app.write(`\r${prompt}${draw(typed)}`);
  });
  return app.session;
}

const recorded = () => ({ record: join(scratchDirectory(), "a.dump"), recordInput: true });

test("an echoed secret is seen by assertions, and is in no failure, snapshot or picture", async () => {
  const session = shellChild("printf 'the key is '; cat", { columns: 18 });
  await session.waitFor("key is");
  await session.type(PASSWORD, { secret: true });
  await session.press("Enter");
  await expect(session).toShow(`${PASSWORD}\n${PASSWORD}`);
  const wrongLine = await failureOf(expect(session).toShowLine(0, "other", { deadline: 0 }));
  const quoted = await failureOf(expect(session).not.toShow(PASSWORD, { deadline: 0 }));
  expect(wrongLine.message).toContain('type(a secret)\n  press("Enter") sent "\\r"');
  expect(wrongLine.message).toContain('It reads "the key is [*****]"');
  const frozen = Screen.from(session.snapshot());
  const texts = [
    ...[wrongLine.stack, quoted.stack, await stored(session), await stored(frozen)],
    ...[renderSvg(session.screen), renderText(session.snapshot()), renderText(wrongLine.screen)],
  ];
  for (const text of texts) expectNoPart(text, PASSWORD);
  expect(() => expect(frozen).toShow("never")).toThrow("the key is [*****]");
});

test("a row that a failure quotes loses even one character of a wrapped secret", async () => {
  const { session } = rawApp("the key is swordfish", {
    columns: 12,
    environment: { PASSWORD: "swordfish" },
  });
  const { message } = await failureOf(expect(session).toShowLine(0, "other", { deadline: 0 }));
  expect(message).toContain('It reads "the key is *"');
  expect(message).toContain("Last inputs");
});

test("the spec's own error is masked, with what it compared", async () => {
  const error = await failureOf(
    Session.open({ environment: { API_KEY: KEY } }, (session) => {
      session.terminal.stdout.write(KEY);
      expect(session.screen.lines).toEqual([]);
    }),
  );
  expect(error.actual[0]).toMatch(/^\[REDACTED/);
  expectNoPart(error.stack, KEY);
});

test("a command that cannot start does not quote a secret", () => {
  const options = { command: [`/no/such/${KEY}`], environment: { API_KEY: KEY } };
  expect(() => Session.open(options)).toThrow("/no/such/[REDACTED:secret]");
});

test.each([
  ["type", (session) => session.type(`${PASSWORD}\n`)],
  ["press", (session) => session.press(...PASSWORD, "Enter")],
  [
    "a press for each",
    (session) => Promise.all([...PASSWORD, "Enter"].map((k) => session.press(k))),
  ],
  ["paste", (session) => session.paste(`${PASSWORD}\n`)],
  ["bytes", (session) => session.bytes(`${PASSWORD}\r`)],
  [
    "a correction",
    (session) => session.press(..."Sup3rx", "Backspace", ...PASSWORD.slice(5), "Enter"),
  ],
])("what goes to a prompt with echo off by %s is secret", async (_, send) => {
  const options = recorded();
  const program = 'stty -echo; echo ready; read -r a; stty echo; echo "got $a"; read -r b';
  const session = shellChild(program, options);
  const log = traceSession(session, options);
  await session.waitFor("ready");
  await send(session);
  await session.waitFor(`got ${PASSWORD}`);
  await session.type("plain");
  const report = await reportOf(session);
  await session.close();
  expect(report).toContain('type("plain") sent "plain"');
  expect(report).not.toMatch(/press\("."/);
  expectNoPart(report, PASSWORD);
  const recording = await textOfRecording(options.record);
  expect(recording).toMatch(/\rplain|\nplain/);
  expectNoPart(recording, PASSWORD);
  const trace = await Recording.fromBytes(replayLog(log, "", {}, new SourceLines("/")), "trace");
  const labels = trace.markers().map(({ label }) => label);
  expect(labels.join()).not.toMatch(/press\("."/);
  expectNoPart(JSON.stringify([trace.markers(), [...trace.screens()]]), PASSWORD);
});

test.each([
  ["stars after any words", "Name of the day ", (typed) => "*".repeat(typed.length)],
  ["bullets that scroll", "Password: ", (typed) => "•".repeat(Math.min(5, typed.length))],
  ["nothing after its name", "Passphrase for key 'a': ", () => ""],
])("a raw field that shows %s is secret", async (_, prompt, draw) => {
  const session = field(prompt, draw);
  await session.type(PASSWORD);
  expectNoPart(await reportOf(session), PASSWORD);
  await session.press("Enter");
  expect(await reportOf(session)).toContain('type(a secret)\n  press("Enter")');
});

test.each([
  ["a field that shows them", "Name: ", (typed) => typed, "jonathan"],
  ["a list that ignores them", "1 password found", () => "", "jjkkgg"],
  ["a rating", "Stars ", (typed) => "*".repeat(typed.length), "lllll"],
  ["stars that are typed", "> ", (typed) => typed, "a*****"],
])("keys are not masked in %s", async (_, prompt, draw, keys) => {
  const session = field(prompt, draw);
  await session.type(`${keys}\n`);
  expect(await reportOf(session)).toContain(`type("${keys}\\n") sent`);
});

testWith("vim", "vim's keys are kept, and its encryption key is not", async () => {
  const session = openSession({
    command: ["vim", "--clean", "-n"],
    columns: 80,
    rows: 12,
    deadline: 30_000,
  });
  await session.waitFor("~");
  await session.type("ihello");
  await session.press("Escape");
  await session.type(":X\n");
  await session.waitFor("Enter encryption key:");
  await session.type(`${PASSWORD}\n`);
  await session.waitFor("Enter same key again:");
  const report = await reportOf(session);
  expect(report).toContain('type("ihello")');
  expect(report).toContain('type(":X\\n")');
  expectNoPart(report, PASSWORD);
});

testWith("python3", "secret input waits for a program that turns echo off late", async () => {
  const program = `
import sys, termios, time
print("Key: ", end="", flush=True)
time.sleep(0.03)
mode = termios.tcgetattr(0)
mode[3] &= ~termios.ECHO
termios.tcsetattr(0, termios.TCSAFLUSH, mode)
print("read", len(input()))`;
  const command = ["python3", "-c", program];
  const session = openSession({ command, deadline: 30_000, checks: { restore: false } });
  await session.waitFor("Key:");
  await session.type(`${PASSWORD}\n`, { secret: true });
  await session.waitForExit();
  expect(session.screen.line(0)).toBe(`Key: read ${PASSWORD.length}`);
});

test.each([
  ["a byte at a time", [...PASSWORD]],
  ["in colours", Array.from(PASSWORD, (key, at) => `\x1b[3${at % 8}m${key}`)],
  ["backwards", [...PASSWORD].map((key, at) => `\x1b[${at + 1}G${key}`).reverse()],
  ["and erased at once", [`${PASSWORD}\r\x1b[K`]],
  ["as a title", [`\x1b]2;${PASSWORD}\x07`]],
  ["as a link", [`\x1b]8;;https://a.example/${PASSWORD}\x07here\x1b]8;;\x07`]],
  ["and scrolled away", [PASSWORD, "\r\n".repeat(30)]],
])("a recording loses a secret that was written %s before it was known", async (_, chunks) => {
  const options = recorded();
  const { session, write } = rawApp("before\r\n", options);
  for (const chunk of chunks) {
    write(chunk);
    session.snapshot();
  }
  await session.type(PASSWORD, { secret: true });
  await session.close();
  const recording = await Recording.open(options.record);
  expect(verifyRecording(recording)).toBeNull();
  expect([...recording.snapshots()]).toHaveLength(chunks.length);
  const text = (await textOfRecording(options.record)) + JSON.stringify([...recording.screens()]);
  expect(text).toContain("before");
  expectNoPart(text, PASSWORD);
});

test("a recording that is cut off holds no known secret", async () => {
  const options = { ...recorded(), environment: { API_KEY: KEY } };
  const session = field("Password: ", () => "", options);
  session.snapshot();
  await session.type(PASSWORD);
  session.snapshot();
  await session.press("Enter");
  session.terminal.stdout.write(KEY);
  session.snapshot();
  const text = await textOfRecording(options.record);
  expect(text).toContain("Password:");
  expectNoPart(text, PASSWORD);
  expectNoPart(text, KEY);
});

test("a recording in which no secret shows keeps its output", async () => {
  const options = { ...recorded(), environment: { API_KEY: KEY, USE_TOKEN: "1" } };
  const { session } = rawApp("\x1b[1m1 file", options);
  await session.press("j");
  await session.close();
  expect(await textOfRecording(options.record)).toContain("j\n\x1b[1m1 file");
});

test("a stored screen has no secret in a link, or in a part that cuts it", async () => {
  const link = `\x1b]8;;https://a.example/?k=${KEY}\x07here\x1b]8;;\x07`;
  const { session } = rawApp(`${link} ${KEY} end`, { environment: { API_KEY: KEY } });
  expectNoPart(await stored(session), KEY);
  expect(await stored(session.region({ rows: 1, columns: 10 }))).toContain("│here ░░░░░│");
});

test("a screen that was stored before its secret was typed fails the close", async () => {
  const failure = await failureOf(
    Session.open({}, async (session) => {
      session.terminal.stdout.write(`It is ${PASSWORD}`);
      await stored(session);
      await session.type(PASSWORD, { secret: true });
    }),
  );
  expect(failure.message).toMatch(/^Snapshot `one` shows a value that was typed as a secret/);
});
