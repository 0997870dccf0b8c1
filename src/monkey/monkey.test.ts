import { existsSync } from "node:fs";
import { Text, useInput } from "ink";
import { createElement, useState } from "react";
import { expect, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { attachInk } from "../ink/index.js";
import { slowTest } from "../programs.support.js";
import { monkey } from "./index.js";

/** An app in memory. `react` gets each key, and gives the screen. */
const appOf = (first, makeReact) => (session) =>
  session.attach(({ stdin, stdout }) => {
    const react = makeReact(stdout);
    const show = (text) => stdout.write(`\x1b[H\x1b[2J${text}`);
    stdin.setRawMode(true).setEncoding("utf8");
    stdin.on("data", (key) => show(react(key)));
    show(first);
  });

function explore(options) {
  const out = scratchDirectory();
  vi.stubEnv("GHOSTSPEC_TRACE_DIR", out);
  return monkey({ out, seed: 1, inputs: 1500, ...options });
}

const PAGES = ["Home  o open", "File  e edit", "Edit  t tools", "Tools  m more", "More  z zap"];
const pages = (atEnd) =>
  appOf(PAGES[0], () => {
    let at = 0;
    return (key) => {
      if (key === "oetmz"[at]) at++;
      else if (key === "\x7f") at = 0;
      if (at === PAGES.length) at = atEnd();
      return PAGES[at];
    };
  });
const zap = () => {
  throw new RangeError("zapped");
};

test("finds an error five pages deep, and shrinks it to those five keys", async () => {
  const { finds, page } = await explore({ app: pages(zap), finds: 1 });
  expect(finds).toMatchObject([{ check: "crash", replays: 3, failures: 3 }]);
  expect(finds[0].cause).toMatch(/^RangeError at monkey\.test\.ts:\d+$/);
  expect(finds[0].steps).toEqual([..."oetmz"].map((press) => ({ press })));
  expect([existsSync(finds[0].trace), existsSync(page)]).toEqual([true, true]);
});

test("finds nothing in the mended app, though it reaches the bug's place", async () => {
  const mended = vi.fn(() => 0);
  expect(await explore({ app: pages(mended), inputs: 400 })).toMatchObject({
    finds: [],
    inputs: 400,
  });
  expect(mended).toHaveBeenCalled();
});

test.each(["z", "Zap"])("leaves %s alone when told to", async (word) => {
  const { finds } = await explore({ app: pages(zap), avoid: [word], inputs: 400 });
  expect(finds).toEqual([]);
});

slowTest(
  "ends a long run of the app with the key that quits",
  async () => {
    const runs = [];
    const app = (session) =>
      session.attach(({ stdin, stdout }) => {
        const run = { keys: 0, quit: false };
        runs.push(run);
        stdin.setRawMode(true).setEncoding("utf8");
        stdout.write("q quit");
        return new Promise((resolve) =>
          stdin.on("data", (key) => {
            if (key !== "q") return stdout.write(`\r${++run.keys} q quit`);
            run.quit = true;
            stdin.setRawMode(false);
            resolve();
          }),
        );
      });
    await explore({ app, inputs: 1700 });
    const long = runs.slice(0, -1).filter(({ keys }) => keys > 300);
    expect(long.length).toBeGreaterThan(1);
    expect(long.filter(({ quit }) => !quit)).toEqual([]);
  },
  60_000,
);

test("tries each new page at the smallest size", async () => {
  const squeezed = new Set();
  const app = appOf("Home\r\nn next", (stdout) => {
    let at = 0;
    stdout.on("resize", () => stdout.columns === 2 && squeezed.add(at));
    return (key) => {
      if (key === "n") at = Math.min(at + 1, 4);
      return `Page ${"ABCDE"[at]}\r\nPart ${"ABCDE"[at]}\r\nn next`;
    };
  });
  await explore({ app, inputs: 60 });
  expect([...squeezed]).toEqual([0, 1, 2, 3, 4]);
});

test("words a find as its shrunk steps give it", async () => {
  const app = appOf("Home", () => {
    let keys = 0;
    return (key) => `Keys ${++keys}${key === "\r" ? " entered" : ""}`;
  });
  const invariant = ({ text }) => {
    if (text.includes("entered")) throw new Error(text.trim());
  };
  const { finds } = await explore({ app, invariant, finds: 1 });
  expect(finds).toMatchObject([{ cause: "Keys 1 entered", steps: [{ press: "Enter" }] }]);
});

test("never takes a size that is avoided", async () => {
  const sizes = new Set();
  const app = appOf("Home", (stdout) => {
    stdout.on("resize", () => sizes.add(`${stdout.columns}x${stdout.rows}`));
    return (key) => `Got ${JSON.stringify(key).slice(0, 9)}\r\nand ${key.length}`;
  });
  await explore({ app, avoid: ["2x1"], inputs: 300 });
  expect(sizes).toContain("9x4");
  expect(sizes).not.toContain("2x1");
});

test("judges each screen by the invariant", async () => {
  const app = appOf("stock 2  s sell", () => {
    let stock = 2;
    return (key) => `stock ${key === "s" ? --stock : stock}  s sell`;
  });
  const { finds } = await explore({ app, finds: 1, invariant: (screen) => !screen.includes("-1") });
  expect(finds).toMatchObject([{ check: "invariant", steps: Array(3).fill({ press: "s" }) }]);
});

test("finds an error in an Ink component", async () => {
  function Counter() {
    const [count, setCount] = useState(2);
    useInput((key) => key === "s" && setCount(count - 1));
    return createElement(Text, null, `${"#".repeat(count)} s sell`);
  }
  const app = (session) => attachInk(session, createElement(Counter));
  const { finds } = await explore({ app, finds: 1 });
  expect(finds).toMatchObject([
    { check: "crash", steps: Array(3).fill({ press: "s" }), failures: 3 },
  ]);
});

test("refuses to run a command where there is no sandbox", async () => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("aix");
  await expect(
    explore({ command: ["true"] }).finally(() => platform.mockRestore()),
  ).rejects.toThrow(/no sandbox for aix.*--no-sandbox/s);
});

test("gives one run for one seed", async () => {
  const keysWith = async (seed) => {
    const keys = [];
    await explore({
      seed,
      inputs: 80,
      app: appOf("a add", () => (key) => `${keys.push(key)} a add`),
    });
    return keys;
  };
  const first = await keysWith(7);
  expect(await keysWith(7)).toEqual(first);
  expect(await keysWith(8)).not.toEqual(first);
});

slowTest("finds an app that has gone deaf", async () => {
  const app = appOf("h help", () => {
    let [stuck, keys] = [false, 0];
    return (key) => {
      stuck ||= key === "h";
      return stuck ? "Help" : `h help ${keys++}`;
    };
  });
  const { finds } = await explore({ app, finds: 1 });
  expect(finds).toMatchObject([{ check: "hang", steps: [{ press: "h" }] }]);
});

test("rejects for an app that never answers", async () => {
  await expect(explore({ app: appOf("still", () => () => "still"), inputs: 30 })).rejects.toThrow(
    "never answered",
  );
});

test.each([
  [{}, "exactly one of command, from and app"],
  [{ command: "vim" }, "command"],
  [{ command: ["vim"], time: 0 }, "time must be"],
  [{ command: ["vim"], seeed: 1 }, "seed"],
  [{ app() {}, sandbox: true }, "cannot have a sandbox"],
])("refuses %j", async (options, message) => {
  await expect(monkey(options)).rejects.toThrow(message);
});
