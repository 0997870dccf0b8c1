import { runInNewContext } from "node:vm";
import { describe, expect, onTestFinished, test } from "vitest";
import { failureOf, openSession, rawApp } from "./apps.support.js";
import { Session } from "./index.js";

/** Whether the promise has resolved once the session has had its turns. */
async function hasResolved(session, promise) {
  let resolved = false;
  promise.then(
    () => {
      resolved = true;
    },
    () => {},
  );
  await session.step();
  return resolved;
}

function everyTurn(callback) {
  const timer = setInterval(callback, 1);
  onTestFinished(() => clearInterval(timer));
}

test("waitFor takes text, a RegExp or a function, and wakes on output", async () => {
  const { session, write } = rawApp();
  const waits = Promise.all([
    session.waitFor("ready"),
    session.waitFor(/^rea/),
    session.waitFor((screen) => screen.cursor.column === 5),
  ]);
  expect(await hasResolved(session, waits)).toBe(false);
  write("ready");
  expect(await hasResolved(session, waits)).toBe(true);
});

test("a function may wait for more than the screen, but may not be async", async () => {
  const session = openSession({ deadline: 30_000 });
  let calls = 0;
  await session.waitFor(() => ++calls > 2);
  await expect(session.waitFor(async () => false)).rejects.toThrow("must not be async");
  // Under Jest, what Node's own modules return is a promise of another realm.
  await expect(session.waitFor(() => runInNewContext("Promise.resolve(false)"))).rejects.toThrow(
    "must not be async",
  );
  await expect(session.waitFor((screen) => screen.getByText("absent"))).rejects.toThrow(
    "returned a locator",
  );
});

test("the deadline is 2 s in memory, and can be set", () => {
  const session = openSession();
  expect(session.deadline).toBe(2000);
  expect(() => {
    session.deadline = -1;
  }).toThrow("deadline must be");
});

describe("a synchronized update", () => {
  test("hides its content until it ends", async () => {
    const { session, write } = rawApp("old\x1b[?2026h\x1b[H\x1b[2Jnew");
    const wait = session.waitFor("new");
    expect(await hasResolved(session, wait)).toBe(false);
    write("\x1b[?2026l");
    expect(await hasResolved(session, wait)).toBe(true);
  });

  test("that is left open does not hang a wait", async () => {
    const { session } = rawApp("\x1b[?2026hnew");
    await expect(session.waitFor("new", { deadline: 0 })).rejects.toThrow(
      "A synchronized update (mode 2026) is open",
    );
    await session.waitFor("new", { deadline: 30_000 });
  });

  test("is seen to end, though the next one begins in the same chunk", async () => {
    const { session, write } = rawApp("\x1b[?2026hone");
    const wait = session.waitFor("one");
    await session.step();
    write("\x1b[?2026l\x1b[?2026h\rtwo");
    expect(await hasResolved(session, wait)).toBe(true);
  });
});

test("settle waits out zero-delay timers, and gives up on an app that never stops", async () => {
  const { session, write } = rawApp();
  setTimeout(() => {
    write("a");
    setTimeout(() => write("b"));
  });
  await session.settle();
  expect(session.screen.line(0)).toBe("ab");
  await session.waitForStable(10);
  session.deadline = 20;
  everyTurn(() => write("."));
  await expect(session.settle()).rejects.toThrow(Session.Timeout);
});

test("waitForStable passes over repaints of the same screen, and not over changes", async () => {
  const { session, write } = rawApp();
  let frame = () => "\rsame";
  everyTurn(() => write(frame()));
  await session.waitFor("same");
  await session.waitForStable(20);
  let count = 0;
  frame = () => `\r${count++}`;
  await expect(session.waitForStable(500, { deadline: 0 })).rejects.toThrow(
    "stay the same for 500 ms",
  );
});

test("a wait that is pending at the close fails", async () => {
  const session = Session.open();
  const wait = failureOf(session.waitFor("never", { deadline: Infinity }));
  await session.step();
  await session.close();
  expect((await wait).message).toContain("Is an `await` missing?");
});

describe("the failure message", () => {
  test("has all that a person needs", async () => {
    const { session } = rawApp("\x1b[?1;2004hSaved 3 file\n", { columns: 16, rows: 2 });
    await session.press("Up", "Ctrl+s");
    await session.type("é\n");
    await session.focus();
    const error = await failureOf(session.waitFor("Saved 3 files", { deadline: 1 }));
    expect(error).toBeInstanceOf(Session.Timeout);
    expect(
      error.message,
    ).toBe(String.raw`Expected the screen to show "Saved 3 files", and timed out after 1 ms

Nearest text: "Saved 3 file" on row 0

Screen 16x2, cursor at row 1, column 0
  ┌────────────────┐
0 │Saved 3 file    │
1 │                │
  └────────────────┘

Modes: application cursor keys, bracketed paste
Last inputs:
  press("Up", "Ctrl+s") sent "\x1bOA\x13"
  type("é\n") sent "é\r"
  focus() sent nothing`);
    expect(error.stack.slice(error.message.length).match(/at .*/)[0]).toContain("wait.test.ts");
  });

  test.each([
    [`needle${"\n".repeat(9)}`, "It is in the scrollback"],
    ["needle\r\x1b[K", "The program wrote it, but it is not on the screen now"],
    ["\x1b]0;needle", "unterminated"],
    ["", "has written nothing"],
    ["needl\uff45", String.raw`They only look alike: "needl\u{ff45}" is there, not "needle"`],
  ])("after %j hints: %s", async (output, hint) => {
    await expect(rawApp(output).session.waitFor("needle", { deadline: 0 })).rejects.toThrow(hint);
  });

  test("holds no control characters", async () => {
    const { session } = rawApp();
    await session.bytes("\x1b[2J\x9b\u202e");
    const { message } = await failureOf(session.waitFor("\x07\x1b", { deadline: 0 }));
    expect(message).not.toMatch(/[\0-\t\v-\x1f\x7f-\x9f\u202e]/);
  });
});
