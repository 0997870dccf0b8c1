import { scheduler } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Emulator } from "../emulator/index.js";
import { Session } from "../index.js";
import { slowTest, testWith } from "../programs.support.js";
import { attachScenes } from "../scene/index.js";
import { FrameWatcher, LiveTerminal } from "./index.js";

const [OPEN, END] = ["\x1b[?2026h", "\x1b[?2026l"];

function watched(timing) {
  const emulator = new Emulator({ columns: 20, rows: 2 });
  const live = new LiveTerminal(emulator, () => true);
  const frames = [];
  const watcher = new FrameWatcher(live, timing, () => frames.push(emulator.screen.line(0)));
  onTestFinished(() => {
    watcher.stop();
    emulator.close();
  });
  return { live, frames, write: (text) => live.output(Buffer.from(text)) };
}

const NEVER = { debounceMs: 60_000, maxIntervalMs: 60_000 };

test("a sink hears events in order until it leaves", () => {
  const { live, write } = watched(NEVER);
  const heard = [];
  const hear = (name) => () => heard.push(name);
  const names = ["output", "beforeInput", "input", "resize"];
  const leave = live.subscribe(Object.fromEntries(names.map((name) => [name, hear(name)])));
  write("a");
  live.input(Uint8Array.of(98));
  live.apply({ type: "resize", columns: 10, rows: 2 });
  leave();
  write("c");
  expect(heard).toEqual(["output", "beforeInput", "input", "beforeInput", "resize"]);
});

test("a sink gets as data the events for which it has no listener of their own", () => {
  const { live, write } = watched(NEVER);
  const events = [];
  live.subscribe({ input() {}, event: (event) => events.push(event) });
  write("a");
  live.input(Uint8Array.of(98));
  live.apply({ type: "resize", columns: 10, rows: 2 });
  live.exited({ code: 3, signal: null });
  expect(events).toEqual([
    { type: "output", data: Buffer.from("a") },
    { type: "resize", columns: 10, rows: 2 },
    { type: "exit", code: 3, signal: null },
  ]);
});

test("a frame comes before an input and at the exit, but not inside an update", () => {
  const { live, frames, write } = watched(NEVER);
  write("$ ");
  live.input();
  write(`${OPEN}half`);
  live.input();
  write(` whole${END}`);
  live.exited({ code: 0, signal: null });
  expect(frames).toEqual(["$", "$ half whole"]);
});

slowTest(
  "an animation that ends every write inside its next update still gives whole frames",
  async () => {
    const { frames, write } = watched({ debounceMs: 0, maxIntervalMs: 1 });
    write(`${OPEN}\r\x1b[Khalf`);
    while (frames.length < 3) {
      await scheduler.yield();
      write(` whole${END}${OPEN}\r\x1b[Khalf`);
    }
    expect(new Set(frames)).toEqual(new Set(["half whole"]));
  },
);

testWith("bash", "scenes see a prompt that is answered at once", async () => {
  const environment = { PS1: "$ ", HISTFILE: "/dev/null" };
  const options = { command: ["bash", "--norc", "--noprofile"], environment, deadline: 20_000 };
  await Session.open(options, async (session) => {
    const scenes = attachScenes(session);
    await session.waitFor("$");
    await session.type("echo hi\n");
    const echo = await scenes.waitFor("message_created", { matching: "echo hi" });
    expect(echo.echo).toBe(true);
    await scenes.waitFor("message_created", { matching: /^hi$/ });
  });
});
