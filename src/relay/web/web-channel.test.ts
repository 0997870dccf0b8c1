import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCli } from "../../cli/cli.support.js";
import { scratchDirectory } from "../../files.support.js";
import { slowTest, testWith } from "../../programs.support.js";
import { snapshotOf } from "../../render/samples.support.js";
import { inTerminal } from "../exec.support.js";
import "../../runners/vitest/index.js";
import { options } from "../../scene/scene.support.js";
import { webChannel } from "../index.js";
import { ask, watch, withWeb } from "./web.support.js";

const QUESTION = { type: "question_created", question: "Go?", options: options("Yes", "No") };
const snapshot = snapshotOf("hello");

async function open(settings = {}) {
  const send = vi.fn(async (_, check) => check());
  const host = { command: ["demo"], columns: 20, rows: 4, send, warn: vi.fn() };
  let url: string;
  const onListening = (given) => {
    url = given;
  };
  const channel = webChannel({ ...settings, onListening });
  onTestFinished(() => channel.stop());
  await channel.start(host);
  const emit = (events, pending = null) => channel.receive({ snapshot, events, pending });
  emit([QUESTION], QUESTION);
  const current = () => watch(url).then((client) => client.until(() => true));
  const answer = async (question) =>
    (await ask(url, "/answer", { body: { question, type: "select", index: 0 } })).status;
  return { url, send, emit, channel, current, answer };
}

test("every route refuses no token, another's token, another Host and another Origin", async () => {
  const { url, send, current } = await open();
  const other = await open();
  const body = { question: (await current()).asked.id, type: "select", index: 0 };
  const { origin, port } = new URL(url);
  for (const [path, settings] of [
    ["/"],
    ["/events"],
    ["/answer", { body }],
    ["/line", { body }],
    ["/keys", { body }],
  ]) {
    for (const [address, headers] of [
      [`${origin}/?`],
      [`${origin}/?token=`],
      [url.slice(0, -1)],
      [`${origin}/${new URL(other.url).search}`],
      [url, { host: `example.test:${port}` }],
      [url, { host: `127.0.0.1.example.test:${port}` }],
      [url, { origin: "http://example.test" }],
      [url, { origin: new URL(other.url).origin }],
      [url, { origin: "null" }],
    ]) {
      const { status } = await ask(address, path, { ...settings, headers });
      expect(status, `${path} ${address} ${JSON.stringify(headers)}`).toBe(403);
    }
  }
  expect(send).not.toHaveBeenCalled();
  expect((await ask(url, "/answer", { body, headers: { origin } })).status).toBe(204);
  expect(send.mock.calls[0][0]).toEqual({ type: "select", index: 0 });
});

test("a read-only channel shows the question, and takes no answer", async () => {
  const { url, send, current, answer } = await open({ readOnly: true });
  for (const path of ["/line", "/keys"]) {
    expect((await ask(url, path, { body: "[]" })).status).toBe(403);
  }
  const { asked } = await current();
  expect([asked.text, await answer(asked.id), send.mock.calls]).toEqual(["Go?", 403, []]);
});

test.each([
  ["secret {", 400, "The answer is not JSON"],
  ["null", 400, "An input is"],
  [{ type: "select", index: 0 }, 400, 'the id of its "question"'],
  [{ question: 1, type: "select", index: -1 }, 400, "whole number"],
  [{ question: 1, type: "text", content: "a\nb" }, 400, "one line at a time"],
  ["x".repeat(33_000), 413, "at most 32768"],
])("bad answer %# is refused with its cause", async (body, status, cause) => {
  const { url, send } = await open();
  const text = expect.stringContaining(cause);
  expect([await ask(url, "/answer", { body }), send.mock.calls]).toEqual([{ status, text }, []]);
});

test("an id outlasts a moved highlight, but not another page, asking or answer", async () => {
  const { emit, current, answer } = await open();
  const id = async () => (await current()).asked.id;
  const update = (changes) =>
    emit([{ ...QUESTION, ...changes, type: "last_question_updated" }], { ...QUESTION, ...changes });
  const first = await id();
  update({ selected: 1 });
  expect([await answer(first), await answer(first)]).toEqual([204, 409]);
  const second = await id();
  emit([QUESTION], QUESTION);
  expect(await answer(second)).toBe(409);
  const third = await id();
  update({ options: options("No", "Maybe") });
  expect([await answer(third), await answer(await id())]).toEqual([409, 204]);
});

test("of two answers to one question, one is sent", async () => {
  const { send, current, answer } = await open();
  const { id } = (await current()).asked;
  let finish: () => void;
  send.mockImplementation(() => new Promise((resolve) => (finish = resolve)));
  const both = [answer(id), answer(id)];
  expect(await Promise.race(both)).toBe(409);
  finish();
  expect([(await Promise.all(both)).sort(), send.mock.calls.length]).toEqual([[204, 409], 1]);
});

slowTest(
  "an answer is refused if the terminal has moved on and no frame has said so yet",
  async () => {
    const cwd = scratchDirectory({
      ".haruna.yml": "channels: [web]\nterminal: { debounceMs: 2000, maxIntervalMs: 60000 }",
    });
    const script = `printf 'Look? [y/N] '; read a; printf 'Delete? [y/N] '; read b; echo "got $a$b"`;
    await withWeb(["--", "sh", "-c", script], { cwd }, async (url, session) => {
      const client = await watch(url);
      const yes = ({ asked }) => ({ body: { question: asked.id, type: "select", index: 0 } });
      const look = await client.until(({ asked }) => asked);
      await session.type("\n");
      await session.waitFor("Delete?");
      const refusal = { status: 409, text: "That question is no longer asked" };
      expect(await ask(url, "/answer", yes(look))).toEqual(refusal);
      const { asked } = await client.until(({ asked }) => asked?.text === "Delete?");
      await ask(url, "/answer", { body: { question: asked.id, type: "select", index: 1 } });
      await expect(session).toShow("got n");
      expect((await client.until(({ ending }) => ending)).ending).toBe("Exited with code 0");
    });
  },
);

test("a page that does not read is sent little, holds up nothing, and catches up", async () => {
  const { url, emit, channel } = await open();
  const [slow] = [await watch(url), await watch(url)];
  for (let count = 1; count <= 1000; count++) {
    const content = ["x".repeat(19_000), `${count}`];
    expect(emit([{ type: "message_created", content }])).toBeUndefined();
    if (count % 100 === 0) await new Promise(setImmediate);
  }
  const { messages } = await slow.until(({ messages }) => messages.at(-1)?.text?.endsWith("1000"));
  expect(messages).toHaveLength(200);
  expect(slow.count).toBeLessThan(100);
  await channel.stop();
  await expect(ask(url, "/")).rejects.toThrow("ECONNREFUSED");
});

test("a message is sent once, and replaced or erased when it is updated", async () => {
  const { url, emit } = await open();
  const client = await watch(url);
  const after = async (event) => {
    emit([event]);
    const { messages } = await client.until(({ asked }) => !asked);
    return messages.map((message) => message.text ?? "known");
  };
  expect(await after({ type: "message_created", content: ["a"] })).toEqual(["a"]);
  expect(await after({ type: "message_created", content: ["b"] })).toEqual(["known", "b"]);
  expect(await after({ type: "last_message_updated", content: null })).toEqual(["known"]);
  const content = ["c", [{ t: "d", b: true }]];
  expect(await after({ type: "last_message_updated", content })).toEqual(["known", "c\nd"]);
});

test("a port that is taken is named, and the program is not started", async () => {
  const { port } = new URL((await open()).url);
  const result = await runCli(["exec", "--web-port", port, "echo", "ran"], { input: null });
  expect(result).toMatchObject({ code: 1, stdout: "" });
  expect(result.stderr).toContain(`cannot listen on port ${port}: it is in use`);
});

test("--web keeps the config's readOnly", async () => {
  const cwd = scratchDirectory({ ".ghostspec.yml": "channels: [{ name: web, readOnly: true }]" });
  await withWeb(["exec", "--web", "cat"], { cwd }, async (url) => {
    expect(await ask(url, "/answer", { body: "{}" })).toMatchObject({ status: 403 });
  });
});

test("wrong options are refused", () => {
  expect(() => webChannel({ port: "80" })).toThrow(TypeError);
  expect(() => webChannel({ port: 70_000 })).toThrow("65535");
  expect(() => webChannel({ readonly: true })).toThrow("readOnly");
});

test("a prompt that turns the echo off is a secret question", async () => {
  const script = `stty -echo; printf 'Password: '; read word; echo "\${#word} letters"`;
  await withWeb(["exec", "--web", "sh", "-c", script], {}, async (url, session) => {
    const { asked } = await (await watch(url)).until(({ asked }) => asked);
    expect(asked.secret).toBe(true);
    await ask(url, "/answer", { body: { question: asked.id, type: "text", content: "sesame" } });
    await expect(session).toShow("6 letters");
  });
});

testWith("vim", "--web-urls gives the URL that a full-screen program has hidden", async () => {
  const directory = join(scratchDirectory(), "run");
  const environment = { GHOSTSPEC_SESSION_DIR: directory };
  const list = () => runCli(["exec", "--web-urls"], { env: environment });
  await inTerminal(["exec", "--web", "vim", "--clean"], { environment }, async (session) => {
    await expect(session).toShow("VIM - Vi IMproved");
    const [url, command] = (await list()).stdout.trim().split("  ");
    expect([(await ask(url, "/")).status, command]).toEqual([200, "vim --clean"]);
    const paths = [directory, join(directory, readdirSync(directory)[0])];
    expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
    await session.type(":q\n");
    await expect(session).toExitCleanly();
  });
  expect(readdirSync(directory)).toEqual([]);
  expect(await list()).toMatchObject({ code: 1, stdout: "" });
});
