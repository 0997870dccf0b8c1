import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { watched } from "../../pty/child.support.js";
import { nodeChild, openSession, shellChild } from "../apps.support.js";

afterEach(() => vi.unstubAllEnvs());

const BUSY = "const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };";

/** Takes one read for one key, works on it, and at `q` tells how many were a `j`. */
const counter = (work) => `${BUSY}
  let count = 0;
  process.stdin.setRawMode(true).on("data", (chunk) => {
    if (String(chunk) === "j") count++;
    ${work};
    if (chunk.includes("q")) console.log("\\ncounted " + count + ".");
  });
  console.log("ready");`;
const PAINTS = 'process.stdout.write("<"); busy(5); process.stdout.write(">")';

/** Prints the name of each key as Node's readline takes it. */
const READLINE = `
  require("node:readline").emitKeypressEvents(process.stdin.setRawMode(true));
  process.stdin.on("keypress", (_, key) => console.log(key.name + " " + key.sequence.length));
  console.log("ready");`;

const repaintsAfter = (milliseconds) => `
  const paint = () => console.log("\\x1b[H\\x1b[2Jsize " + process.stdout.getWindowSize().join("x"));
  process.stdout.on("resize", () => setTimeout(paint, ${milliseconds}));
  process.stdin.resume();
  paint();`;

async function expectCounted(session, keys) {
  await session.waitFor("ready");
  await session.type(`${"j".repeat(keys)}q`);
  await session.waitFor(/counted \d+\./);
  expect(session.screen.text).toContain(`counted ${keys}.`);
}

/** Runs `app` behind a socket, as sshd or a container daemon would. Gives the socket's path. */
async function serve(app, cwd) {
  const server = createServer((socket) => {
    const far = spawn("script", ["-qc", app, "/dev/null"], { cwd });
    onTestFinished(() => void far.kill("SIGKILL"));
    socket.on("error", () => {}).pipe(far.stdin);
    far.stdout.pipe(socket);
  }).listen(join(cwd, "socket"));
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return join(cwd, "socket");
}

const client = (path, title) => [
  process.execPath,
  `--title=${title}`,
  "-e",
  `process.stdin.setRawMode(true).pipe(net.connect(${JSON.stringify(path)})).pipe(process.stdout)`,
];

const RELAYS = {
  script: async (app) => ["script", "-qc", app, "/dev/null"],
  "script in script": async (app) => [
    "script",
    "-qc",
    `script -qc '${app}' /dev/null`,
    "/dev/null",
  ],
  tmux: async (app) => [
    ...["tmux", "-S", "socket", "-f", "/dev/null", "new", app],
    ...[";", "set", "destroy-unattached", "on"],
  ],
  "a client named ssh": async (app, cwd) => client(await serve(app, cwd), "ssh"),
  "a client of no known name": async (app, cwd) => client(await serve(app, cwd), "mine"),
};

describe.runIf(process.platform === "linux").each(Object.keys(RELAYS))("behind %s", (name) => {
  const needs = name === "tmux" ? "tmux" : "script";
  const open = async (source) => {
    const cwd = scratchDirectory({ "app.cjs": source });
    const command = await RELAYS[name](`${process.execPath} app.cjs`, cwd);
    return openSession({ command, cwd, columns: 60, deadline: 30_000 });
  };

  testWith(needs, "each key gets a read of its own", async () => {
    await expectCounted(await open(counter(PAINTS)), 20);
  });

  testWith(needs, "Escape and a key are not Alt", async () => {
    const session = await open(READLINE);
    await session.waitFor("ready");
    await session.press("Escape", "x");
    await session.waitFor(/^x/);
    expect(session.screen.lines.slice(1, 3)).toEqual(["escape 1", "x 1"]);
  });

  if (watched && !name.includes("client")) {
    testWith(needs, "so does each key that gets no answer", async () => {
      await expectCounted(await open(counter("busy(5)")), 20);
    });
  }
});

describe.each([
  ["as it is here", () => {}],
  ["that cannot be watched", () => vi.stubEnv("GHOSTSPEC_WATCH", "0")],
])("a child %s", (_, prepare) => {
  const child = (source, options) => {
    prepare();
    return nodeChild(source, options);
  };

  test("has not settled while it starts", async () => {
    prepare();
    // A shell, since on a busy machine Node alone may start for longer than an unseen child is given.
    const session = shellChild("i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done; echo up; read x");
    await session.settle();
    expect(session.screen.line(0)).toBe("up");
  });

  test.each(["settle", "step"])("is in no slow key handler after %s", async (wait) => {
    const session = child(counter('console.log("begun"); busy(150); console.log("done")'));
    await session.waitFor("ready");
    await session.press("j");
    await session[wait]();
    expect(session.screen.line(2)).toBe("done");
  });

  test.each([
    ["late", 'busy(60); process.stdout.write(".")'],
    ["early", 'process.stdout.write("."); busy(60)'],
    ["not at all", "busy(60)"],
  ])("gets each key by itself when it answers %s", (_, work) =>
    expectCounted(child(counter(work)), 6),
  );

  test("has repainted for a resize once it has settled", async () => {
    const session = child(repaintsAfter(80));
    await session.waitFor("size 40x6");
    await session.resize(20, 3);
    await session.settle();
    expect(session.screen.line(0)).toBe("size 20x3");
  });

  test("has taken an Escape once it has settled", async () => {
    const session = child(`const require = process.getBuiltinModule; ${READLINE}`);
    await session.waitFor("ready");
    await session.press("Escape");
    await session.settle();
    expect(session.screen.line(1)).toBe("escape 1");
  });

  test("that animates settles", async () => {
    const session = child("let n = 0; setInterval(() => console.log(n++), 200);");
    await session.waitFor("0");
    await expect(session.settle()).resolves.toBeUndefined();
  });

  test("has shown what a timer put off before its screen is stored", async () => {
    const session = child(counter('setTimeout(() => console.log("late"), 200)'));
    await session.waitFor("ready");
    await session.press("j");
    await session.finishPainting();
    expect(session.screen.line(1)).toBe("late");
  });
});

/** Prints the milliseconds between one read and the next. */
const GAPS = `
  let last;
  process.stdin.setRawMode(true).on("data", () => {
    const time = performance.now();
    if (last) process.stdout.write(Math.ceil(time - last) + " ");
    last = time;
  });
  console.log("ready");`;

describe("Escape", () => {
  test.runIf(watched)("is held for a timer of a second", async () => {
    const session = nodeChild(`
      let timer;
      process.stdin.setRawMode(true).on("data", (chunk) => {
        if (chunk[0] === 27) timer = setTimeout(() => (timer = undefined), 1000);
        else console.log(timer ? "joined" : "apart");
      });
      console.log("ready");`);
    await session.waitFor("ready");
    await session.press("Escape", "x");
    await session.waitFor(/joined|apart/);
    expect(session.screen.line(1)).toBe("apart");
  });

  test.each([
    ["the terminal's timeout", "stty time 2 min 0; rest=$(head -c 1)"],
    ["bash's read -t", "read -rsn1 -t 0.2 rest"],
  ])("is held for %s", async (_, readOn) => {
    const script = `stty -icanon -echo; echo ready; read -rsn1; ${readOn}; echo "<$rest>"; stty min 1 time 0; exec cat >/dev/null`;
    const session = openSession({ command: ["bash", "-c", script], deadline: 30_000 });
    await session.waitFor("ready");
    await session.press("Escape", "x");
    await session.waitFor(">");
    expect(session.screen.line(1)).toBe("<>");
  });

  testWith("vim", "ends each of vim's inserts, also before an O", async () => {
    const cwd = scratchDirectory({});
    const session = openSession({ command: ["vim", "--clean"], cwd, rows: 8, deadline: 30_000 });
    await session.waitFor("~");
    for (const letter of "ABCD") await session.press("O", letter, "Escape");
    await session.settle();
    expect(session.screen.lines.slice(0, 4)).toEqual(["D", "C", "B", "A"]);
  });
});

describe("fixed pauses", () => {
  const gapsOf = async (session, count) => {
    await session.waitFor(new RegExp(`^(\\d+ ){${count - 1}}\\d+`));
    return session.screen.line(1).split(" ").map(Number);
  };

  test.runIf(watched)("hold for the session, and for one call", async () => {
    const session = nodeChild(GAPS, { keyDelay: 60, escapeDelay: 200 });
    await session.waitFor("ready");
    await session.press("a", "Escape");
    await session.type("b", { keyDelay: 120 });
    await session.press("Escape", "c", { escapeDelay: 300 });
    const gaps = await gapsOf(session, 4);
    // A pause starts once the key is read, and the child may note the time a little after that.
    for (const [index, least] of [60, 200, 120, 300].entries())
      expect(gaps[index]).toBeGreaterThan(least / 2);
  });

  test("replace the wait for the program's timer", async () => {
    const session = nodeChild(`
      let timer;
      process.stdin.setRawMode(true).on("data", (chunk) => {
        if (chunk[0] === 27) timer = setTimeout(() => (timer = undefined), 1000);
        if (chunk.includes("x")) console.log(timer ? "joined" : "apart");
      });
      console.log("ready");`);
    await session.waitFor("ready");
    await session.press("Escape", "x", { escapeDelay: 0 });
    await session.waitFor(/joined|apart/);
    expect(session.screen.line(1)).toBe("joined");
  });

  test("are checked", async () => {
    expect(() => openSession({ keyDelay: "5" })).toThrow(TypeError);
    expect(() => openSession({ escapeDelay: -1 })).toThrow("escapeDelay must be a number");
    await expect(openSession().type("a", 5)).rejects.toThrow("type takes options last");
    await expect(openSession().press("a", { delay: 5 })).rejects.toThrow("keyDelay");
  });
});

describe("a long line", () => {
  const limit = process.platform === "darwin" ? 1024 : 4096;
  const counted = async (mode, send) => {
    const session = shellChild(
      `stty -echo ${mode}; echo ready; head -n 1 | wc -c; stty echo icanon`,
    );
    await session.waitFor("ready");
    await send(session);
    await session.waitForExit();
    return [Number(session.screen.line(1)), session.warnings];
  };
  const line = (bytes) => `${"x".repeat(bytes - 1)}\n`;

  test("that just fits gets no warning, nor does a longer one in raw mode", async () => {
    expect(await counted("", (session) => session.bytes(line(limit)))).toEqual([limit, []]);
    expect(await counted("-icanon", (session) => session.bytes(line(9000)))).toEqual([9000, []]);
  });

  test.runIf(process.platform === "linux").each([
    ["at once", (session) => session.bytes(line(limit + 1))],
    ["in parts", (session) => session.paste("é".repeat(2047)).then(() => session.type("abc\n"))],
  ])("that is sent %s and cut gets a warning", async (_, send) => {
    expect(await counted("", send)).toEqual([limit, [expect.stringContaining("cut to 4096")]]);
  });
});

testWith("python3", "the terminal has its size in pixels from the start", async () => {
  const source = `import fcntl, struct, termios
print(*struct.unpack("4H", fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))))`;
  const session = openSession({ command: ["python3", "-c", source], columns: 80, rows: 24 });
  await session.waitForExit({ deadline: 30_000 });
  expect(session.screen.line(0)).toBe("24 80 800 480");
});

// As btop does. The reader is asleep again long before the key has been handled.
describe.runIf(watched)("a program whose one thread reads keys for another that polls", () => {
  const POLLER = `
import ctypes, os, threading, tty
tty.setcbreak(0)
read = []
def reader():
    while True: read.append(os.read(0, 99))
threading.Thread(target=reader, daemon=True).start()
print("ready")
while True:
    ctypes.CDLL(None).usleep(10000)
    keys = read[:]
    del read[:len(keys)]
    if keys: print(b"".join(keys).hex(), end=" ", flush=True)`;

  testWith("python3", "gets each by itself, Escape too", async () => {
    const session = openSession({ command: ["python3", "-c", POLLER], deadline: 30_000 });
    await session.waitFor("ready");
    await session.press("a", "b", "c", "Escape", "d", "e", "q");
    await session.waitFor("71");
    expect(session.screen.line(1)).toBe("61 62 63 1b 64 65 71");
  });
});
