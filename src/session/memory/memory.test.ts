import { once } from "node:events";
import { createInterface, emitKeypressEvents } from "node:readline";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Capabilities } from "../../emulator/index.js";
import { slowTest } from "../../programs.support.js";
import { failureOf, openSession, rawApp } from "../apps.support.js";
import { Session } from "../index.js";

afterEach(() => vi.useRealTimers());

describe("opening and closing", () => {
  test("open resolves to the function's result, and closes however it ends", async () => {
    const sessions = [];
    expect(await Session.open({}, (session) => sessions.push(session) + 41)).toBe(42);
    const failing = Session.open({}, (session) => {
      sessions.push(session);
      throw new Error("mine");
    });
    await expect(failing).rejects.toThrow("mine");
    expect(sessions.map((session) => session.emulator.closed)).toEqual([true, true]);
  });

  test("use after close throws, and closing twice does not", async () => {
    const session = Session.open();
    await Promise.all([session.close(), session.close()]);
    await expect(session.type("x")).rejects.toThrow("closed");
    await expect(session.waitFor("x")).rejects.toThrow("closed");
    expect(() => session.screen.text).toThrow("closed");
    expect(() => session.attach(() => {})).toThrow("closed");
  });

  test.each([
    [{ cols: 80 }, 'no option "cols". Did you mean "columns"?'],
    [{ command: "vim notes" }, "command is an array"],
    [{ cwd: "." }, "cwd needs a command"],
    [{ deadline: Number.NaN }, "deadline must be"],
    [{ environment: { PORT: 80 } }, "environment.PORT must be a string"],
  ])("%j is refused", (options, message) => expect(() => Session.open(options)).toThrow(message));
});

describe("the streams", () => {
  test("look like a TTY", () => {
    const { stdin, stdout, stderr, env } = openSession().terminal;
    expect([stdin.isTTY, stdin.isRaw, stderr.isTTY, stdout.getWindowSize()]).toEqual([
      true,
      false,
      true,
      [40, 6],
    ]);
    expect([stdout.getColorDepth(), stdout.hasColors(2 ** 24)]).toEqual([24, true]);
    expect(env).toMatchObject({
      TERM: "xterm-ghostty",
      TERM_PROGRAM: "ghostty",
      COLORTERM: "truecolor",
    });
  });

  test("paint synchronously, turn LF into CRLF, and move the cursor", () => {
    const session = openSession();
    const { stdout, stderr } = session.terminal;
    stdout.write("one\ntwo\n");
    stderr.write("three");
    stdout.cursorTo(1, 0);
    stdout.clearLine(1);
    stdout.moveCursor(1, 1);
    stdout.clearScreenDown();
    expect(session.screen.lines.slice(0, 3)).toEqual(["o", "tw", ""]);
  });

  test("outlive a pipe that ends", async () => {
    const session = openSession();
    await pipeline(Readable.from(["piped "]), session.terminal.stdout);
    session.terminal.stdout.write("and open");
    expect(session.screen.line(0)).toBe("piped and open");
  });

  test("echo and edit a line until raw mode", async () => {
    const session = openSession();
    const chunks = [];
    session.terminal.stdin.on("data", (chunk) => chunks.push(String(chunk)));
    await session.type("junk\x15one two\x17日é\x7f\x7fx");
    expect([chunks, session.screen.line(0), session.screen.cursor]).toEqual([
      [],
      "one x",
      { row: 0, column: 5 },
    ]);
    await session.type("\nab");
    session.terminal.stdin.setRawMode(true);
    await session.type("c\n");
    expect(chunks).toEqual(["one x\n", "ab", "c", "\r"]);
    expect(session.screen.line(1)).toBe("ab");
  });

  test("end on Ctrl+D, and warn that Ctrl+C signals nobody", async () => {
    const session = openSession();
    const ended = once(session.terminal.stdin.resume(), "end");
    await session.press("Ctrl+C", "Ctrl+D");
    await ended;
    expect(session.screen.line(0)).toBe("^C");
    expect(session.warnings).toEqual([expect.stringContaining("SIGINT")]);
  });

  test("carry replies, even to a listener added after the query", async () => {
    const { stdin, stdout } = openSession().terminal;
    stdin.setRawMode(true).resume();
    stdout.write("\x1b[3;7H\x1b[6n");
    expect(String(await once(stdin, "data"))).toBe("\x1b[3;7R");
  });

  test("report each resize", async () => {
    const session = openSession();
    const { stdout } = session.terminal;
    const sizes = [];
    stdout.on("resize", () => sizes.push([stdout.columns, stdout.rows, session.screen.columns]));
    session.resize(50, 7);
    await session.resize(60, 8);
    expect(sizes).toEqual([
      [50, 7, 50],
      [60, 8, 60],
    ]);
  });

  test("feed holds the bytes since the last rewind, up to its cap", () => {
    const { session, write } = rawApp("old");
    session.feed.rewind();
    write("\x1b[1mnew\n");
    expect(session.feed.text).toBe("\x1b[1mnew\r\n");
    session.feed.rewind();
    for (const letter of "abcde") write(Buffer.alloc(2 ** 22, 0).fill(letter, 0, 1));
    const { written, dropped } = session.feed;
    expect([written.length, dropped, written.toString("latin1", 0, 1)]).toEqual([
      2 ** 23,
      3 * 2 ** 22,
      "d",
    ]);
  });
});

describe("input", () => {
  test("joins one queue, each keystroke its own chunk", async () => {
    const { session, chunks } = rawApp();
    session.type("aB\n");
    session.press("Up", "Ctrl+c");
    session.bytes("raw");
    session.paste("p\nq");
    await session.step();
    expect(chunks).toEqual(["a", "B", "\r", "\x1b[A", "\x03", "raw", "p\rq"]);
  });

  slowTest("of more than 10,000 keys goes on in batches, with the last key alone", async () => {
    const { session, chunks } = rawApp();
    const text = "0123456789".repeat(2500);
    await session.type(`${text}\n`);
    expect(chunks.join("")).toBe(`${text}\r`);
    expect(chunks.slice(9999).map((chunk) => chunk.length)).toEqual([
      1, 4095, 4095, 1810, 4095, 905, 1,
    ]);
    expect(session.warnings).toEqual([expect.stringContaining("Use paste()")]);
  });

  test("follows the modes of each moment", async () => {
    const { session, chunks, write } = rawApp();
    session.terminal.stdin.once("data", () => setImmediate(() => write("\x1b[?1h")));
    await session.press("Up", "Up");
    write("\x1b[>3u");
    await session.type("a");
    expect(chunks).toEqual(["\x1b[A", "\x1bOA", "a", "\x1b[97;1:3u"]);
  });

  test("an unknown key sends none of its neighbours, and fails the spec even when not awaited", async () => {
    const { session, chunks } = rawApp();
    session.press("a", "Entr");
    await expect(session.step()).rejects.toThrow('Did you mean "Enter"?');
    expect(chunks).toEqual([]);
    await expect(Session.open({}, (other) => void other.press("Nope"))).rejects.toThrow(
      "Unknown key",
    );
  });

  test("Escape then a key is not Alt to readline", async () => {
    const { session } = rawApp();
    const keys = [];
    emitKeypressEvents(session.terminal.stdin);
    session.terminal.stdin.on("keypress", (_, key) => keys.push(key.sequence));
    await session.press("Escape", "x", "Alt+x");
    expect(keys).toEqual(["\x1b", "x", "\x1bx"]);
  });
});

describe("capabilities", () => {
  test("are probed by default, without touching the session", () => {
    const session = openSession();
    expect([session.probed, session.capabilities, session.warnings]).toEqual([
      true,
      Capabilities.GHOSTTY,
      [],
    ]);
    expect(session.feed.written).toHaveLength(0);
  });

  test("pinned to xterm, the app is told and answered so", async () => {
    const { session, chunks } = rawApp("\x1b[?u\x1b[>1u\x1b[?2026$p\x1b[>q", {
      capabilities: Capabilities.XTERM,
    });
    await session.press("Escape");
    expect(chunks).toEqual(["\x1b[?2026;0$y", "\x1bP>|XTerm(379)\x1b\\", "\x1b"]);
    expect(session.terminal.env).toEqual({ TERM: "xterm-256color" });
    expect([session.probed, session.terminal.stdout.getColorDepth()]).toEqual([false, 8]);
  });
});

describe("an app that throws fails the spec with the screen", () => {
  const boom = () => {
    throw new Error("boom");
  };
  const later = async () => boom();
  const apps = {
    "at once": (session) => session.attach(boom),
    "in a listener": async (session) => {
      session.attach(({ stdin }) => stdin.setRawMode(true).on("data", boom));
      await session.type("x");
    },
    "during a wait": async (session) => {
      session.attach(later);
      await session.waitFor("never", { deadline: 60_000 });
    },
    "when its result is awaited": (session) => session.attach(later),
    "when nobody looks": (session) => void session.attach(later),
  };

  test.each(Object.keys(apps))("%s", async (name) => {
    const error = await failureOf(
      Session.open({}, (session) => {
        session.terminal.stdout.write("painted");
        return apps[name](session);
      }),
    );
    expect(error.message).toMatch(/The attached app threw Error: boom.*│painted/s);
    expect(error.cause.message).toBe("boom");
  });

  test("unless the spec expects it", async () => {
    await Session.open({}, async (session) => {
      await expect(session.attach(later)).rejects.toThrow(/^boom$/);
      expect(await session.waitForExit()).toEqual({ code: 1, signal: null });
    });
  });
});

describe("under fake timers", () => {
  test("a five-second toast takes no time", async () => {
    vi.useFakeTimers();
    const session = openSession();
    session.attach(({ stdin, stdout }) =>
      createInterface({ input: stdin, output: stdout }).on("line", () => {
        stdout.write("Saved");
        setTimeout(() => stdout.write("\r\x1b[K"), 5000);
      }),
    );
    await session.type("save\n");
    await session.settle();
    vi.advanceTimersByTime(4999);
    expect(session.screen.line(1)).toBe("Saved");
    vi.advanceTimersByTime(1);
    expect(session.screen.line(1)).toBe("");
  });

  test("deadlines still pass, and step runs what is already due", async () => {
    vi.useFakeTimers();
    const { session, write } = rawApp();
    setImmediate(() => write("due"));
    await session.step();
    expect(session.screen.line(0)).toBe("due");
    await expect(session.waitFor("never", { deadline: 5 })).rejects.toThrow(Session.Timeout);
  });
});
