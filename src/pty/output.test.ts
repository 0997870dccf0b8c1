import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { slowTest } from "../programs.support.js";
import { living, node, onLinux, shell, start, stateOf } from "./child.support.js";

const numbers = (count: number) =>
  Array.from({ length: count }, (_, index) => `${index + 1}\r\n`).join("");

slowTest("seq 5000 is whole at the exit in 200 of 200 runs", async () => {
  const expected = numbers(5000);
  let whole = 0;
  for (let run = 0; run < 200; run++) {
    const child = start(["seq", "5000"]);
    await child.exit();
    if (child.text() === expected) whole++;
  }
  expect(whole).toBe(200);
});

test("a megabyte is whole at the exit", async () => {
  const child = start(["seq", "150000"]);
  await child.exit();
  expect(child.text() === numbers(150_000)).toBe(true);
});

test("bytes that are not UTF-8 arrive as they are", async () => {
  const child = shell("printf '\\377\\303(\\000\\342'");
  await child.exit();
  expect([...child.bytes()]).toEqual([0xff, 0xc3, 0x28, 0x00, 0xe2]);
});

test.runIf(onLinux)("an exit while paused still delivers everything first", async () => {
  const child = start(["seq", "1000"]);
  child.pty.pause();
  await child.exit();
  expect(child.text()).toBe(numbers(1000));
});

test.runIf(onLinux)("pause holds the child back and resume loses nothing", async () => {
  const child = start(["seq", "100000"]);
  child.pty.pause();
  await vi.waitUntil(() => stateOf(child.pty.pid) === "S", { timeout: 30_000, interval: 5 });
  expect(child.text()).toBe("");
  expect(living([child.pty.pid])).toEqual([child.pty.pid]);
  child.pty.resume();
  await child.exit();
  expect(child.text() === numbers(100_000)).toBe(true);
});

test.runIf(onLinux)("flushOutput delivers what was printed without a turn of the loop", () => {
  const child = shell("printf ready; read line");
  while (child.text() === "" && living([child.pty.pid]).length > 0) child.pty.flushOutput();
  expect(child.text()).toBe("ready");
});

test("a child that prints for ever leaves the event loop its turns", async () => {
  let received = 0;
  const child = start(["yes"], { onData: (chunk) => (received += chunk.length) });
  let mostInOneTurn = 0;
  while (received < 2_000_000) {
    const before = received;
    await nextTurn();
    mostInOneTurn = Math.max(mostInOneTurn, received - before);
  }
  expect(mostInOneTurn).toBeLessThan(500_000);
  await child.pty.close();
  expect(await child.exit()).toEqual({ code: null, signal: "SIGHUP" });
});

test("the exit is reported while a background job goes on printing", async () => {
  const child = shell("trap '' HUP; yes & sleep 0.05; exit 4", { onData() {} });
  expect(await child.exit()).toEqual({ code: 4, signal: null });
});

test.runIf(onLinux)("a child that closes its standard streams is not hung up on", async () => {
  const child = shell("exec <&- >&- 2>&-; sleep 0.05; printf back >/dev/tty; exit 3");
  expect(await child.exit()).toEqual({ code: 3, signal: null });
  expect(child.text()).toBe("back");
});

test.each([
  ["exit 0", { code: 0, signal: null }],
  ["exit 255", { code: 255, signal: null }],
  ["kill -TERM $$", { code: null, signal: "SIGTERM" }],
  ["ulimit -c 0; kill -ABRT $$", { code: null, signal: "SIGABRT" }],
])("`%s` gives its status", async (script, status) => {
  expect(await shell(script).exit()).toEqual(status);
});

test("kill sends the named signal, and refuses an unknown one", async () => {
  const child = start(["cat"]);
  expect(() => child.pty.kill("SIGNOPE" as NodeJS.Signals)).toThrow('Unknown signal "SIGNOPE"');
  child.pty.kill("SIGUSR2");
  expect(await child.exit()).toEqual({ code: null, signal: "SIGUSR2" });
});

test("resize sends SIGWINCH with the new size", async () => {
  const child = node(`
    const show = () => console.log(process.stdout.getWindowSize().join("x"));
    process.stdout.on("resize", show); process.stdin.resume(); show();`);
  await child.printed(/80x24/);
  child.pty.resize(100, 30);
  await child.printed(/x30/);
  expect(child.text()).toBe("80x24\r\n100x30\r\n");
  expect(() => child.pty.resize(0, 30)).toThrow("cannot have 0 columns");
});

test("after the exit, resize does not reach the terminal that has its descriptor now", async () => {
  const first = start(["true"]);
  await first.exit();
  const second = shell("read line; stty size");
  first.pty.resize(33, 11);
  await second.type("\r");
  await second.exit();
  expect(second.text()).toBe("\r\n24 80\r\n");
});
