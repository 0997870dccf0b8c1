import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Session, WaitError } from "../index.js";
import { Recording } from "../recording/index.js";
import { failureOf, rawApp, shellChild } from "./apps.support.js";

test("a timeout has its reason, what was expected, and a screen that outlives the session", async () => {
  const { session, write } = rawApp("tea");
  const error = await failureOf(session.waitFor("coffee", { deadline: 1 }));
  write(" and cake");
  await session.close();
  expect(error).toBeInstanceOf(WaitError);
  expect(error).toBeInstanceOf(Session.Timeout);
  expect([error.reason, error.expected]).toEqual(["timeout", 'the screen to show "coffee"']);
  expect(error.screen.line(0)).toBe("tea");
});

test("an exit and a close are other reasons, and no Timeout", async () => {
  const exited = await failureOf(shellChild("echo bye").waitFor("hello"));
  expect([exited.reason, exited.screen.line(0)]).toEqual(["exit", "bye"]);
  expect(exited).not.toBeInstanceOf(Session.Timeout);

  const { session } = rawApp();
  const closed = failureOf(session.waitFor("hello", { deadline: Infinity }));
  await session.step();
  await session.close();
  expect((await closed).reason).toBe("closed");
});

test.each([
  (session, options) => session.waitFor("never", options),
  (session, options) => session.waitForExit(options),
  (session, options) => session.waitForStable(60_000, options),
  (session, options) => session.settle(options),
])("%s ends when it is aborted, before or while it waits", async (wait) => {
  const session = shellChild("i=0; while :; do i=$((i + 1)); echo $i; done");
  const controller = new AbortController();
  const options = { deadline: Infinity, signal: controller.signal };
  await session.waitFor("1");
  const during = failureOf(wait(session, options));
  await session.waitFor("1");
  controller.abort("enough");
  for (const error of [await during, await failureOf(wait(session, options))]) {
    expect([error.reason, error.cause]).toEqual(["aborted", "enough"]);
  }
});

test("a secret reaches the program, and neither the report nor the recording", async () => {
  const record = join(scratchDirectory(), "login.dump");
  const { session, chunks } = rawApp("", { record, recordInput: true });
  await session.type("swordfish", { secret: true });
  await session.type("y");
  const error = await failureOf(session.waitFor("Welcome", { deadline: 0 }));
  await session.close();
  expect(chunks.join("")).toBe("swordfishy");
  expect(error.message).toMatch(/Last inputs:\n {2}type\(a secret\)\n {2}type\("y"\) sent "y"/);
  const inputs = [...(await Recording.open(record)).entries()].filter((e) => e.type === "input");
  expect(inputs.map(({ data }) => Buffer.from(data).toString())).toEqual(["y"]);
});
