import { spawn } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { failureOf, openSession, rawApp, shellChild } from "./apps.support.js";
import { callSite } from "./index.js";

describe("hangUp", () => {
  test("sends SIGHUP, keeps the screen, and takes no more input", async () => {
    const session = shellChild("stty raw; printf '\\033[?25lready'; exec cat");
    await session.waitFor("ready");
    await session.hangUp();
    await expect(session.press("a")).rejects.toThrow("the terminal has hung up");
    expect(await session.waitForExit()).toEqual({ code: null, signal: "SIGHUP" });
    expect([session.screen.line(0), session.warnings]).toEqual(["ready", []]);
  });

  test("leaves a program that then crashes to the checks", async () => {
    const session = shellChild("trap 'sleep 0.1; exit 3' HUP; echo ready; read x");
    await session.waitFor("ready");
    await session.hangUp();
    await expect(session.close()).rejects.toThrow("exited with code 3");
  });

  test.runIf(process.platform === "linux")("says when it could only signal", async () => {
    const session = shellChild("echo ready; exec cat");
    await session.waitFor("ready");
    const heir = spawn("sleep", ["100"]);
    onTestFinished(() => void heir.kill());
    await session.hangUp();
    expect((await session.waitForExit()).signal).toBe("SIGHUP");
    expect(session.warnings).toEqual([expect.stringContaining("could only send SIGHUP")]);
  });

  test("in memory ends the input, and what is written after it is lost", async () => {
    const session = openSession();
    session.attach(async ({ stdin, stdout }) => {
      stdout.write("ready");
      for await (const _ of stdin);
      stdout.write(" bye");
    });
    await session.hangUp();
    expect([(await session.waitForExit()).code, session.screen.line(0)]).toEqual([0, "ready"]);
  });
});

describe("replyDelay", () => {
  test("lets a key overtake the answers, which keep their order", async () => {
    const { session, chunks, write } = rawApp("", { replyDelay: 1000 });
    await session.step();
    write("\x1b[6n\x1b[5n");
    await session.press("a");
    await session.settle();
    expect(chunks.join("")).toBe("a\x1b[1;1R\x1b[0n");
  });

  test('"never" drops answers, and not the report of a new theme', async () => {
    const { session, chunks } = rawApp("\x1b[?2031h\x1b[6n", { replyDelay: "never" });
    await session.setTheme("light");
    await session.settle();
    expect(chunks).toEqual(["\x1b[?997;2n"]);
  });

  test.each([-1, "slow", Number.NaN])("refuses %s", (replyDelay) => {
    expect(() => openSession({ replyDelay })).toThrow("replyDelay");
  });
});

test.each([
  [{ command: ["sh", "-c", "echo up; exec cat"] }, true],
  [{ shell: "bash" }, false],
])("after Ctrl+z on %j, a failure points to shell: %s", async (options, hints) => {
  const session = openSession({ ...options, deadline: 30_000 });
  await session.waitFor(/\S/);
  await session.press("Ctrl+z");
  const { message } = await failureOf(session.waitFor("Stopped", { deadline: 0 }));
  expect(message.includes("cannot suspend a bare command")).toBe(hints);
});

test("the deadline of a run starts when what goes on meanwhile is over", async () => {
  const session = openSession({ shell: "bash", deadline: 30_000 });
  await session.run("true");
  let over = () => {};
  const meanwhile = new Promise((resolve) => {
    over = resolve;
  });
  const action = { type: "run", line: "cat", options: { deadline: 1000 }, meanwhile };
  const failure = failureOf(session.perform(action, callSite(test)));
  await session.waitForStable(1200);
  await session.type("still here\n");
  over();
  expect((await failure).message).toMatch(/finish, and timed out after 1000 ms.*still here/s);
});
