import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Capabilities } from "../../emulator/index.js";
import { slowTest } from "../../programs.support.js";
import { failureOf, nodeChild, openSession, shellChild } from "../apps.support.js";
import { Session } from "../index.js";

afterEach(() => vi.useRealTimers());

const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

/** Writes `output`, then prints each chunk that it reads as JSON on a line of its own. */
const echoChunks = (output = "") => `
  process.stdin.setRawMode(true).on("data", (chunk) => console.log(JSON.stringify(String(chunk))));
  process.stdout.write(${JSON.stringify(output)});`;

slowTest("seq 5000 ends with 5000 on the screen, 200 times of 200", async () => {
  for (let run = 0; run < 200; run++) {
    await Session.open({ command: ["seq", "5000"], deadline: 30_000 }, async (session) => {
      expect(await session.waitForExit()).toEqual({ code: 0, signal: null });
      expect(session.screen.line(22)).toBe("5000");
    });
  }
});

slowTest.runIf(process.platform === "linux")(
  "300 sessions leave no descriptor and no process",
  async () => {
    const descriptors = () => readdirSync("/proc/self/fd").length;
    const run = () => Session.open({ command: ["cat"] }, (session) => session.pid);
    // The first session starts the watchdog, which holds a descriptor while any is open.
    await run();
    const before = descriptors();
    const pids = [];
    for (let count = 0; count < 300; count++) pids.push(await run());
    expect(pids.filter(isAlive)).toEqual([]);
    await expect.poll(descriptors, { timeout: 30_000 }).toBeLessThanOrEqual(before);
  },
);

test("a spec that throws still ends its child", async () => {
  let pid = 0;
  const spec = Session.open({ command: ["sleep", "100"] }, (session) => {
    pid = session.pid;
    throw new Error("mine");
  });
  await expect(spec).rejects.toThrow("mine");
  expect(isAlive(pid)).toBe(false);
});

test("the child's queries are answered", async () => {
  await nodeChild(echoChunks("\x1b[3;7H\x1b[6n")).waitFor(String.raw`"\u001b[3;7R"`);
  await nodeChild(echoChunks("\x1b]11;?\x07"), { columns: 60 }).waitFor("]11;rgb:2828/2c2c/3434");
});

test("the child is told which terminal it has", async () => {
  const script = 'echo "$TERM,$TERM_PROGRAM,$COLORTERM,$MINE"';
  await shellChild(script, { environment: { MINE: "1" } }).waitFor(
    "xterm-ghostty,ghostty,truecolor,1",
  );
  await shellChild(script, { capabilities: Capabilities.XTERM }).waitFor("xterm-256color,,,");
});

test("a resize sends SIGWINCH, and kill gives the signal", async () => {
  const session = nodeChild(
    `process.stdout.on("resize", () => console.log(process.stdout.getWindowSize().join("x"))); ${echoChunks("up\n")}`,
  );
  await session.waitFor("up");
  await session.resize(50, 9);
  await session.waitFor("50x9");
  session.kill("SIGKILL");
  expect(await session.waitForExit()).toEqual({ code: null, signal: "SIGKILL" });
  await expect(session.type("late")).rejects.toThrow(
    'Cannot type("late"): the program was ended by SIGKILL',
  );
});

describe("waits", () => {
  test("have 5 s by default", () => expect(openSession({ command: ["true"] }).deadline).toBe(5000));

  test("fail at once when the child has exited", async () => {
    const error = await failureOf(
      shellChild("echo oops; exit 3").waitFor("never", { deadline: Infinity }),
    );
    expect(error).not.toBeInstanceOf(Session.Timeout);
    expect(error.message).toMatch(/but the program exited with code 3.*│oops.*Program: sh -c/s);
  });

  test("are not satisfied by text that scrolled away", async () => {
    const session = shellChild("echo needle; seq 50");
    await session.waitForExit();
    await expect(session.waitFor("needle")).rejects.toThrow("It is in the scrollback");
  });

  test("resolve only after a synchronized update ends", async () => {
    const session = shellChild(
      String.raw`stty -echo; printf 'old\033[?2026h\033[H\033[2Jnew'; read x; printf '\033[?2026l'; read x`,
    );
    const ended = session.waitFor("new").then(() => session.feed.written.includes("\x1b[?2026l"));
    await vi.waitUntil(() => session.screen.includes("new"), { interval: 1, timeout: 30_000 });
    await session.press("Enter");
    expect(await ended).toBe(true);
  });

  test("time out beside a child that prints for ever", async () => {
    const session = openSession({ command: ["yes"], deadline: 200 });
    await session.type("ab");
    await expect(session.waitFor("never")).rejects.toThrow(Session.Timeout);
    expect(session.snapshot().lines.length).toBeLessThanOrEqual(1006);
  });

  test("work under fake timers", async () => {
    vi.useFakeTimers();
    const session = shellChild("read name; echo hello $name; read x");
    await session.type("you\n");
    await session.waitFor("hello you");
    await session.settle();
    await expect(session.waitFor("never", { deadline: 5 })).rejects.toThrow(Session.Timeout);
  });
});

describe("input", () => {
  test("of 1 MB reaches a slow raw reader intact", async () => {
    const input = Buffer.from(
      Array.from({ length: 2 ** 20 }, (_, index) => (index * 7 + (index >> 8)) & 255),
    );
    const session = nodeChild(
      `import { createHash } from "node:crypto";
      const hash = createHash("sha1");
      let left = ${input.length};
      process.stdin.setRawMode(true).on("data", (chunk) => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        hash.update(chunk);
        if ((left -= chunk.length) === 0) console.log(hash.digest("hex"));
      });
      console.log("ready");`,
    );
    await session.waitFor("ready");
    await session.bytes(input);
    await session.waitFor(createHash("sha1").update(input).digest("hex"));
  });

  test("that the child never reads fails at the deadline", async () => {
    const session = shellChild("stty raw -echo; echo ready; sleep 100", {
      checks: { unread: false },
    });
    await session.waitFor("ready");
    session.deadline = 50;
    await expect(session.bytes("x".repeat(2 ** 20))).rejects.toThrow(
      "Expected the program to read its input",
    );
  });

  test("arrives a keystroke at a time, with mouse, paste and focus", async () => {
    const session = nodeChild(echoChunks("\x1b[?1000;1006;1004;2004hOK\n"), { rows: 12 });
    await session.waitFor("[I");
    await session.type("hi\n");
    await session.click("OK");
    await session.paste("p");
    await session.blur();
    await session.waitFor("[O");
    expect(session.screen.lines.slice(1, 9).map((line) => JSON.parse(line))).toEqual([
      "\x1b[I",
      "h",
      "i",
      "\r",
      "\x1b[<0;1;1M",
      "\x1b[<0;1;1m",
      "\x1b[200~p\x1b[201~",
      "\x1b[O",
    ]);
    expect((await session.events()).map(({ type }) => type)).toEqual([
      "key",
      "key",
      "key",
      "mouse",
      "mouse",
      "paste",
      "focus",
    ]);
  });

  test("of text and Enter is no paste to an Ink child", async () => {
    const session = nodeChild(`
      import { render, Text } from "ink";
      import TextInput from "ink-text-input";
      import { createElement as h, useEffect, useState } from "react";
      function App() {
        const [value, onChange] = useState("");
        const [done, onSubmit] = useState(null);
        const [placeholder, setPlaceholder] = useState("");
        useEffect(() => setPlaceholder("Name?"), []);
        return done ? h(Text, null, "got <" + done + ">") : h(TextInput, { value, onChange, onSubmit, placeholder });
      }
      render(h(App));`);
    await session.waitFor("Name?");
    await session.type("the quick brown fox\n");
    await session.waitFor("got <the quick brown fox>");
  });

  test("of text and Enter is no paste to an Inquirer child", async () => {
    const session = nodeChild(
      `import { input } from "@inquirer/prompts"; console.log("got <" + await input({ message: "Name?" }) + ">");`,
    );
    await session.waitFor("Name?");
    await session.type("the quick brown fox\n");
    await session.waitFor("got <the quick brown fox>");
  });

  test.each([
    ["still", ""],
    [
      "newly animated",
      'process.stdin.once("data", function tick() { process.stdout.write("\\x1b[m"); setTimeout(tick, 60); });',
    ],
    ["animated", 'setInterval(() => process.stdout.write("\\x1b[m"), 60);'],
  ])("of Escape and a key is not Alt to a %s readline child", async (_, animation) => {
    const session = nodeChild(`
        import { emitKeypressEvents } from "node:readline";
        emitKeypressEvents(process.stdin.setRawMode(true));
        process.stdin.on("keypress", (_, key) => console.log(key.name, key.sequence.length));
        ${animation}
        console.log("ready");`);
    await session.waitFor("ready");
    await session.press("Escape", "x");
    await session.waitFor(/^x/);
    expect(session.screen.lines.slice(1, 3)).toEqual(["escape 1", "x 1"]);
  });
});

test("a missing command or directory throws at once, with its name", () => {
  expect(() => Session.open({ command: ["no-such-program"] })).toThrow("no-such-program");
  expect(() => Session.open({ command: ["sh"], cwd: "/no/such/place" })).toThrow("/no/such/place");
});
