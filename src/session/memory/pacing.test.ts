import { afterEach, describe, expect, test, vi } from "vitest";
import { openSession } from "../apps.support.js";

afterEach(() => vi.useRealTimers());

/** Holds Escape for `milliseconds`, and takes a key within that time for Alt. */
function escapingApp(milliseconds, options) {
  const session = openSession(options);
  const keys = [];
  let timer = null;
  const release = () => {
    timer = null;
    keys.push("Escape");
  };
  session.attach(({ stdin }) =>
    stdin.setRawMode(true).on("data", (chunk) => {
      if (timer !== null) {
        clearTimeout(timer);
        timer = null;
        keys.push(`Alt+${chunk}`);
      } else if (chunk[0] === 0x1b) timer = setTimeout(release, milliseconds);
      else keys.push(String(chunk));
    }),
  );
  return { session, keys };
}

describe.each(["real", "fake"])("under %s timers", (timers) => {
  const prepare = () => timers === "fake" && vi.useFakeTimers();

  test.each([0, 20, 100])("an Escape timer of %i ms runs before the next key", async (length) => {
    prepare();
    const { session, keys } = escapingApp(length);
    await session.press("Escape");
    expect(keys).toEqual(["Escape"]);
    await session.press("d", "Escape", "Escape", "e");
    expect(keys).toEqual(["Escape", "d", "Escape", "Escape", "e"]);
  });

  test("escapeDelay covers a longer timer", async () => {
    prepare();
    const { session, keys } = escapingApp(300);
    await session.press("Escape", "d", { escapeDelay: 300 });
    expect(keys).toEqual(["Escape", "d"]);
  });
});

test("Escape moves no fake clock, and fires no timer but its own", async () => {
  vi.useFakeTimers({ now: 0 });
  const other = vi.fn();
  setTimeout(other, 5);
  const { session, keys } = escapingApp(20);
  await session.press("Escape");
  expect([keys, Date.now(), other.mock.calls, vi.getTimerCount()]).toEqual([["Escape"], 0, [], 1]);
});

test("a fake timer is left to the spec when the app has answered the Escape", async () => {
  vi.useFakeTimers();
  const session = openSession();
  session.attach(({ stdin, stdout }) =>
    stdin.setRawMode(true).once("data", () => {
      stdout.write("cancelled");
      setTimeout(() => stdout.write("\r\x1b[K"), 100);
    }),
  );
  await session.press("Escape", "x");
  expect(session.screen.line(0)).toBe("cancelled");
});

test("an Escape timer is waited for while the app paints", async () => {
  const { session, keys } = escapingApp(50);
  session.terminal.stdin.on("data", () => session.terminal.stdout.write("."));
  await session.press("Escape", "d");
  expect(keys).toEqual(["Escape", "d"]);
});

test("settle waits for the repaint that a resize has put off", async () => {
  const session = openSession();
  session.attach(({ stdout }) =>
    stdout.on("resize", () => setTimeout(() => stdout.write(`${stdout.columns} wide`), 80)),
  );
  await session.resize(20, 3);
  await session.settle();
  expect(session.screen.line(0)).toBe("20 wide");
});

test("a screen is stored only after what a key has put off", async () => {
  const session = openSession();
  session.attach(({ stdin, stdout }) =>
    stdin.setRawMode(true).on("data", () => setTimeout(() => stdout.write("late"), 150)),
  );
  await session.press("x");
  await session.finishPainting();
  expect(session.screen.line(0)).toBe("late");
});

test("keyDelay spaces keys in real time", async () => {
  const session = openSession({ keyDelay: 30 });
  const times = [];
  session.attach(({ stdin }) =>
    stdin.setRawMode(true).on("data", () => times.push(performance.now())),
  );
  await session.type("ab");
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(30);
});
