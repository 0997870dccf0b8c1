import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { Session, type SessionOptions } from "../index.js";
import "../runners/vitest/index.js";

type Spec = (session: Session) => unknown;

const bash = (script: string): SessionOptions => ({ command: ["bash", "-c", script] });

/** The failure's first line, or "passed". */
const verdict = (options: SessionOptions, spec: Spec): Promise<string> =>
  Session.open(options, spec).then(
    () => "passed",
    (error: Error) => error.message.split("\n")[0] ?? "",
  );

const ended: Spec = async (session) => void (await session.waitForExit());
const failed = (check: string, words: string) =>
  expect.stringMatching(new RegExp(`^The ${check} check failed: .*${words}`));

describe("crash", () => {
  const SEGV = "echo Saved; kill -SEGV $$";
  const WAITS = "echo Ready; exec sleep 100";
  const then =
    (act: Spec): Spec =>
    async (session) => {
      await session.waitFor("Ready");
      await act(session);
      await session.waitForExit();
    };

  test.each<[string, string, Spec, string]>([
    ["a signal after the text", SEGV, (s) => s.waitFor("Saved"), "SIGSEGV"],
    ["a late exit", "echo Saved; sleep 0.3; exit 1", (s) => s.waitFor("Saved"), "code 1"],
    ["a spec that waits for nothing", "exit 3", () => {}, "code 3"],
    ["a status that nobody read", "exit 3", ended, "code 3"],
    [
      "a code, when the signal was read",
      "exit 3",
      async (s) => (await s.waitForExit()).signal,
      "3",
    ],
    [
      "a signal, when the code was read",
      SEGV,
      async (s) => (await s.waitForExit()).code,
      "SIGSEGV",
    ],
    ["a signal under not.toExitWith(0)", SEGV, (s) => expect(s).not.toExitWith(0), "SIGSEGV"],
    ["SIGINT with no Ctrl+C", "kill -INT $$", ended, "SIGINT"],
    [
      "another signal than the one sent",
      "trap 'kill -ABRT $$' TERM; echo Ready; while :; do read -t 0.05; done",
      then((s) => s.kill()),
      "SIGABRT",
    ],
  ])("fails for %s", async (_, script, spec, words) => {
    expect(await verdict(bash(script), spec)).toEqual(failed("crash", words));
  });

  test.each<[string, string, Spec]>([
    ["code 0", "true", ended],
    ["a program that the close ends", WAITS, (s) => s.waitFor("Ready")],
    ["a code that was read", "exit 3", async (s) => (await s.waitForExit()).code],
    ["a signal that was expected", SEGV, (s) => expect(s).toExitWith("SIGSEGV")],
    ["a signal that was sent", WAITS, then((s) => s.kill("SIGKILL"))],
    ["a signal that was sent by its other name", WAITS, then((s) => s.kill("SIGIOT"))],
    ["Ctrl+C", WAITS, then((s) => s.press("Ctrl+c"))],
    ["Ctrl+\\", `ulimit -c 0; ${WAITS}`, then((s) => s.press("Ctrl+\\"))],
    ["130 after Ctrl+C", "trap 'exit 130' INT; echo Ready; read", then((s) => s.press("Ctrl+c"))],
    [
      "SIGINT that it raises for a Kitty Ctrl+C",
      "printf '\\e[>1uReady'; read -rsd u; printf '\\e[<u'; kill -INT $$",
      then((s) => s.press("Ctrl+c")),
    ],
    ["an exit that a wait has reported", "exit 3", (s) => expect(s.waitFor("x")).rejects.toThrow()],
  ])("allows %s", async (_, script, spec) => {
    expect(await verdict(bash(script), spec)).toBe("passed");
  });

  test("can be turned off", async () => {
    expect(await verdict({ ...bash(SEGV), checks: { crash: false } }, ended)).toBe("passed");
  });

  test("a status that notes its reading is still plain data", async () => {
    await Session.open(bash("exit 3"), async (session) => {
      const status = await session.waitForExit();
      expect(inspect(status)).toBe("{ code: 3, signal: null }");
      expect(await session.problems()).toHaveLength(1);
      expect(structuredClone(status)).toStrictEqual({ code: 3, signal: null });
      expect(status).toStrictEqual({ code: 3, signal: null });
    });
  });

  test("the spec's own failure is the one that it throws", async () => {
    const spec: Spec = async (session) => {
      await session.waitForExit();
      throw new Error("Mine");
    };
    expect(await verdict(bash(SEGV), spec)).toBe("Mine");
  });

  test("close() and `await using` both fail, at the spec's line", async () => {
    for (const close of ["close", Symbol.asyncDispose] as const) {
      const session = Session.open(bash("exit 3"));
      const error = await session[close]().catch((thrown: Error) => thrown);
      expect(error?.message).toMatch(/^The crash check failed.*toExitWith\(3\).*crash: false/s);
      expect(error?.stack?.match(/\n\s+at .*/)?.[0]).toContain("close.test.ts");
    }
  });
});

describe("in memory", () => {
  const later = (action: () => void) =>
    new Promise<void>((resolve) => setTimeout(resolve, 30)).then(action);
  const setCode = (): void => {
    process.exitCode = 3;
  };
  const fail = (): never => {
    throw new Error("No disk");
  };
  const attaching =
    (app: Parameters<Session["attach"]>[0], global: boolean): Spec =>
    (session) =>
      void session.attach(app, { global });

  test.each<[string, () => unknown, boolean, string]>([
    ["process.exit", () => later(() => process.exit(3)), true, "code 3"],
    ["process.exitCode", () => later(setCode), true, "code 3"],
    ["process.exitCode, with no promise", setCode, true, "process.exitCode to 3"],
    ["process.exitCode, without global", () => later(setCode), false, "code 3"],
    ["a late rejection", () => later(fail), false, "threw Error: No disk"],
    ["a late rejection, with global", () => later(fail), true, "threw Error: No disk"],
  ])("%s fails the spec", async (_, app, global, words) => {
    const found = await verdict({}, attaching(app, global));
    process.exitCode = undefined;
    expect(found).toContain(words);
  });

  test("a rejection is a problem until the spec has seen it", async () => {
    await Session.open({}, async (session) => {
      const done = session.attach(async () => fail());
      expect(await session.problems()).toMatchObject([{ message: "The app threw Error: No disk" }]);
      await expect(done).rejects.toThrow("No disk");
      expect(await session.problems()).toEqual([]);
    });
  });

  test("an app that stops listening leaves keys unread, and a reply is no key", async () => {
    const spec =
      (...keys: string[]): Spec =>
      async (session) => {
        session.attach(({ stdin, stdout }) => {
          stdin.setRawMode(true).once("data", () => {
            stdin.pause();
            stdout.write("\x1b[c");
          });
        });
        await session.press(...keys);
      };
    expect(await verdict({ deadline: 100 }, spec("a", "b"))).toEqual(failed("unread", ""));
    expect(await verdict({ deadline: 100 }, spec("a"))).toBe("passed");
  });

  test("only an app with the process answers for the terminal", async () => {
    const app: Parameters<Session["attach"]>[0] = async ({ stdin, stdout }) => {
      stdin.setRawMode(true);
      stdout.write("\x1b[?25l");
    };
    expect(await verdict({}, attaching(app, true))).toEqual(failed("restore", "raw mode.*cursor"));
    expect(await verdict({}, attaching(app, false))).toBe("passed");
    const strict: Spec = (session) => {
      void session.attach(app);
      return expect(session).toExitCleanly();
    };
    expect(await verdict({}, strict)).toContain("left on: hidden cursor, raw mode");
  });

  test("process.exit() leaves raw mode, as it does in a real process", async () => {
    const source = "process.stdin.setRawMode(true); process.exit(0)";
    expect(await verdict({ command: [process.execPath, "-e", source] }, ended)).toBe("passed");
    expect(await verdict({}, attaching(Function(source) as () => void, true))).toBe("passed");
  });
});

describe("unread", () => {
  const pressing =
    (...keys: string[]): Spec =>
    async (session) => {
      await session.waitFor("Ready");
      await session.press(...keys);
    };
  const RAW = "stty raw -echo; echo Ready";
  const ONE_KEY = "dd bs=1 count=1 >/dev/null 2>&1";

  test.each([
    ["asleep", `${RAW}; ${ONE_KEY}; exec sleep 100`],
    ["busy", `${RAW}; ${ONE_KEY}; while :; do :; done`],
  ])(
    "fails for a program that is stuck %s",
    async (_, script) => {
      const found = await verdict({ ...bash(script), deadline: 1000 }, pressing("a", "b"));
      expect(found).toEqual(failed("unread", "stopped reading"));
    },
    15_000,
  );

  test.each([
    ["keys typed ahead in line mode", "echo Ready; exec sleep 100"],
    ["a program that is slow", `${RAW}; sleep 1; exec cat >/dev/null`],
    ["a program that has left", `${RAW}; ${ONE_KEY}; stty sane`],
    [
      "an unread reply",
      `${RAW}; ${ONE_KEY}; ${ONE_KEY}; sleep 0.2; printf '\\e[c'; exec sleep 100`,
    ],
  ])("allows %s", async (_, script) => {
    expect(await verdict(bash(script), pressing("a", "Enter"))).toBe("passed");
  });

  test("a program that is slow to read a key is still there to crash on it", async () => {
    const script = `${RAW}; sleep 1.5; ${ONE_KEY}; stty sane; exit 4`;
    expect(await verdict(bash(script), pressing("a"))).toEqual(failed("crash", "code 4"));
  });
});

const printing = (sequence: string): string => `printf '${sequence}'`;

/** What breaks it, what mends it, and the words for it. The sequences are from xterm's manual. */
const HARMFUL = [
  ["saved=$(stty -g); stty raw", "stty $saved", "raw mode"],
  ["stty -icanon", "stty icanon", "raw mode"],
  ["stty -echo", "stty echo", "no echo"],
  ...[
    ["\\e[?1049h", "\\e[?1049l", "alternate screen"],
    ["\\e[?47h", "\\e[?47l", "alternate screen"],
    ["\\e[?1000h\\e[?1002h", "\\e[?1000l", "mouse reporting"],
    ["\\e[>1u", "\\e[<u", "Kitty keyboard"],
    ["\\e[>4;2m", "\\e[>4m", "modifyOtherKeys"],
    ["\\e[?2004h", "\\e[?2004l", "bracketed paste"],
    ["\\e[?1h", "\\e[?1l", "application cursor keys"],
    ["\\e[?25l", "\\e[?12l\\e[?25h", "hidden cursor"],
    ["\\e[1;2r", "\\e[r", "scroll margins"],
    ["\\e[?69h\\e[2;9s", "\\e[?69l", "scroll margins"],
    ["\\e[?7l", "\\ec", "no autowrap"],
    ["\\e[8m", "\\e[28m", "concealed text"],
    ["\\e(0", "\\e(B", "line-drawing"],
    ["\\e)0\\016", "\\017", "line-drawing"],
  ].map(([on = "", off = "", words]) => [printing(on), printing(off), words]),
] as [string, string, string][];

const UNTIDY = [
  ["stty -ixon", "stty ixon", "stty -ixon"],
  ["stty intr ^X", "stty intr ^C", "stty intr ^X"],
  ...[
    ["\\e[38;5;8mA", "\\e[m", "text style"],
    ["\\e]4;1;#123456\\a", "\\e]104\\a", "changed palette"],
    ["\\e]11;#123456\\a", "\\e]111\\a", "changed background"],
    ["\\e]12;#123456\\a", "\\e]112\\a", "changed cursor colour"],
    ["\\e[6 q", "\\e[0 q", "bar cursor"],
    ["\\e[4h", "\\e[4l", "insert mode"],
    ["\\e[?1006h", "\\e[?1006l", "mode ?1006 set"],
    ["\\e[?2027l", "\\e[?2027h", "mode ?2027 reset"],
    ["\\e]8;;http://a\\aA", "\\e]8;;\\a", "open hyperlink"],
    ["\\e[3g", "\\e[?5W", "changed tab stops"],
    ["\\e]0;title", "\\a", "unfinished escape sequence"],
  ].map(([on = "", off = "", words]) => [printing(on), printing(off), words]),
] as [string, string, string][];

describe("restore and toExitCleanly", () => {
  const clean: Spec = (session) => expect(session).toExitCleanly();

  test.each(HARMFUL)("both fail for %s", async (on, off, words) => {
    expect(await verdict(bash(on), () => {})).toEqual(failed("restore", words));
    expect(await verdict(bash(on), clean)).toContain(words);
    expect(await verdict(bash(`${on}; ${off}`), clean)).toBe("passed");
  });

  test.each(UNTIDY)("only the matcher fails for %s", async (on, off, words) => {
    expect(await verdict(bash(on), ended)).toBe("passed");
    expect(await verdict(bash(on), clean)).toContain(words);
    expect(await verdict(bash(`${on}; ${off}`), clean)).toBe("passed");
  });

  test("a terminal of any width and theme starts clean", async () => {
    for (const columns of [2, 8, 9, 10, 16, 17, 1000])
      expect(await verdict({ ...bash("true"), columns, theme: "light" }, clean)).toBe("passed");
  });

  test("a program that is killed, or that the spec expects to be untidy, is not blamed", async () => {
    const killed: Spec = async (session) => {
      await session.waitFor("Ready");
      session.kill();
    };
    expect(await verdict(bash("printf '\\e[?25lReady'; exec sleep 100"), killed)).toBe("passed");
    expect(await verdict(bash("stty -echo"), (s) => expect(s).not.toExitCleanly())).toBe("passed");
  });
});
