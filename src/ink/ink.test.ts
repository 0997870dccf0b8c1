import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Text, useApp, useInput } from "ink";
import { createElement as h, useEffect, useState } from "react";
import { afterEach, expect, test, vi } from "vitest";
import { ROOT } from "../files.support.js";
import { failureOf, openSession } from "../session/apps.support.js";
import { Session } from "../session/index.js";
import { attachInk } from "./index.js";
import { checkPeers } from "./peers.js";

afterEach(() => vi.useRealTimers());

function Keys() {
  const [typed, setTyped] = useState("");
  const { exit } = useApp();
  // Reads `typed` from its own render, so a key that came before the next render would be lost.
  useInput((input, key) =>
    key.return ? exit(typed) : setTyped(typed + (key.escape ? "␛" : input)),
  );
  return h(Text, { color: "#ff8800" }, `[${typed}]`);
}

test.each(["real", "fake"])("each key has its frame at once, under %s timers", async (timers) => {
  if (timers === "fake") vi.useFakeTimers();
  const session = openSession();
  const app = attachInk(session, h(Keys));
  session.type("abc");
  session.press("Escape", "d");
  await session.step();
  expect(session.screen.lines.slice(0, 2)).toEqual(["[abc␛d]", ""]);
  expect(session.screen.cell(0, 0).foreground.hex).toBe("#ff8800");
  await session.press("Enter");
  expect(await app.waitUntilExit()).toBe("abc␛d");
  expect(await session.waitForExit()).toEqual({ code: 0, signal: null });
});

test.each(["true", "false"])(
  "it paints and follows a resize with CI=%s, though Ink was imported first",
  (CI) => {
    const spec = `
    import { Box, Text } from "ink";
    import { createElement as h } from "react";
    import { Session } from "ghostspec";
    import { attachInk } from "ghostspec/ink";
    await Session.open({ columns: 6, rows: 3 }, async (session) => {
      attachInk(session, h(Box, { justifyContent: "flex-end" }, h(Text, null, "hi")));
      await session.step();
      console.log(session.screen.line(0));
      await session.resize(9, 3);
      console.log(session.screen.line(0));
    });`;
    const options = { cwd: ROOT, env: { ...process.env, CI }, encoding: "utf8" };
    expect(execFileSync(process.execPath, ["--input-type=module", "-e", spec], options)).toBe(
      "    hi\n       hi\n",
    );
  },
);

test("a component that throws fails the spec with the screen", async () => {
  const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
  const Broken = () => {
    throw new Error("boom");
  };
  const error = await failureOf(
    Session.open({}, async (session) => {
      attachInk(session, h(Broken));
      await session.step();
    }),
  );
  quiet.mockRestore();
  expect(error.message).toMatch(/The attached app threw Error: boom.*Screen 80x24/s);
});

test("closing unmounts the app", async () => {
  const cleanUp = vi.fn();
  const App = () => useEffect(() => cleanUp, []);
  await Session.open({}, async (session) => {
    attachInk(session, h(App));
    await session.step();
  });
  expect(cleanUp).toHaveBeenCalledOnce();
});

function Logs({ name }) {
  useEffect(() => console.log(`${name} mounted`), [name]);
  useInput((input) => setImmediate(() => console.error("%s got %s", name, input)));
  return h(Text, null, "frame");
}

test("each app's logs go above its own frame, and the spec's do not", async () => {
  const { log } = console;
  const [one, two] = [openSession(), openSession()];
  attachInk(one, h(Logs, { name: "one" }));
  await one.step();
  attachInk(two, h(Logs, { name: "two" }));
  await two.step();
  console.debug("");
  await one.type("a");
  expect(one.transcript).toBe("one mounted\none got a\nframe");
  await one.close();
  await two.type("b");
  expect(two.transcript).toBe("two mounted\ntwo got b\nframe");
  await two.close();
  expect(console.log).toBe(log);
});

test("patchConsole: true takes every call, and a spy keeps the app's", async () => {
  const session = openSession();
  attachInk(session, h(Text, null, "frame"), { patchConsole: true });
  console.log("from the spec");
  expect(session.transcript).toBe("from the spec\nframe");
  await session.close();

  using spy = vi.spyOn(console, "log").mockImplementation(() => {});
  await Session.open({}, async (spied) => {
    attachInk(spied, h(Logs, { name: "one" }));
    await spied.step();
  });
  expect(spy.mock.calls).toEqual([["one mounted"]]);
});

test("wrong arguments say what is wanted", () => {
  const session = openSession();
  expect(() => attachInk(h(Keys))).toThrow("must be a session");
  expect(() => attachInk(session, Keys)).toThrow("must be an element such as <App />");
  expect(() => attachInk(session, h(Keys), true)).toThrow("options must be those of Ink's render");
  expect(() => attachInk(session, h(Keys), { exitOnCtrlC: "false" })).toThrow("true or false");
});

test("peers that are missing or too old are named", () => {
  const files = {
    "node_modules/ink/package.json": '{ "version": "5.2.1", "exports": "./build/index.js" }',
    "node_modules/ink/build/index.js": "",
  };
  const from = join(openSession({ workspace: { files } }).workspace, "spec.js");
  expect(() => checkPeers(from)).toThrow(
    "needs ink 6 and react 19 or newer, but ink is 5.2.1 and react is not installed",
  );
});

test("each app sees its session's environment in process.env, until it closes", async () => {
  vi.stubEnv("GONE", "outer");
  function Greeting() {
    const [keys, setKeys] = useState(0);
    useInput(() => setKeys(keys + 1));
    return h(Text, null, `${keys} ${process.env.WHO} ${{ ...process.env }.GONE}`);
  }
  const sessions = [{ WHO: "Ada", GONE: undefined }, { WHO: "Alan" }, {}].map((environment) => {
    const session = openSession({ environment });
    attachInk(session, h(Greeting));
    return session;
  });
  for (const session of sessions) await session.press("a");
  expect(sessions.map(({ screen }) => screen.line(0))).toEqual([
    "1 Ada undefined",
    "1 Alan outer",
    "1 undefined outer",
  ]);
  for (const session of sessions) await session.close();
  expect([process.env.WHO, process.env.GONE]).toEqual([undefined, "outer"]);
  vi.unstubAllEnvs();
});
