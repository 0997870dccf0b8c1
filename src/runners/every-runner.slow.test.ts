import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { environmentOfUser, installIn } from "./project.support.js";
import { checkRunner, jest, jestEsm, nodeTest } from "./scenario.support.js";

function project(files = {}) {
  const directory = scratchDirectory(files);
  installIn(directory);
  return directory;
}

const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, {
    cwd,
    env: environmentOfUser(),
    encoding: "utf8",
    stdio: "pipe",
  });

// scripts/check-package.ts has vitest, and the other versions and module systems.
test.each(Object.entries({ jest, jestEsm, nodeTest }))(
  "a spec passes, fails, stores, updates and leaves traces under %s",
  (_, runner) => checkRunner(project(), runner),
  120_000,
);

test("under node:test, a failed after hook keeps its tests from storing, whatever else fails", () => {
  const directory = project({
    "a.mjs": `import { after, describe, test } from "node:test";
      import { Session } from "ghostspec";
      import { expect } from "ghostspec/expect";
      const fail = () => { throw new Error("broken"); };
      const store = () => Session.open({}, (session) => {
        session.terminal.stdout.write("tea");
        return expect(session).toMatchScreen();
      });
      if (process.argv[2]) after(fail);
      describe("suite", () => { after(fail); describe("inner", () => { test("test", store); }); });
      test("own", (t) => { t.after(fail); return store(); });
      test("parent", (t) => { t.after(fail); return t.test("child", store); });
      test("fails", fail);
      test("passes", store);`,
  });
  expect(() => node(directory, "a.mjs", "root")).toThrow();
  expect(existsSync(join(directory, "__screens__"))).toBe(false);
  expect(() => node(directory, "a.mjs")).toThrow();
  const stored = readdirSync(join(directory, "__screens__/a-mjs"));
  expect(stored).toEqual([expect.stringMatching(/^passes-/)]);
});

test("ghostspec/expect works in a plain script, and starts no test reporter", () => {
  const directory = project({
    "check.mjs": `import assert from "node:assert";
      import { Session } from "ghostspec";
      import { expect } from "ghostspec/expect";
      await Session.open({}, async (session) => {
        session.terminal.stdout.write("tea");
        await expect(session).toMatchScreen({ name: "../menu" });
        await assert.rejects(expect(session).not.toShow("tea", { deadline: 1 }), Session.Timeout);
        assert.throws(() => expect(session.screen).toShow("milk"), /│tea/);
        assert.throws(() => expect(session).toMatchScreen(), /needs a name/);
        assert.throws(() => expect(1), TypeError);
      });
      console.log("done");`,
  });
  expect(node(directory, "check.mjs")).toBe("done\n");
  expect(existsSync(join(directory, "__screens__/check-mjs"))).toBe(true);
});

test("Node has one copy of the package, whether it is required or imported", () => {
  const script =
    'import("ghostspec").then((m) => console.log(m.Session === require("ghostspec").Session))';
  expect(node(project(), "-e", script)).toBe("true\n");
});

test("Jest's CommonJS reaches the dependencies that are only ES modules, and retries leave no trace", () => {
  const directory = project({
    "package.json": "{}",
    "picture.test.js": `const { Session } = require("ghostspec");
      const { renderPng } = require("ghostspec/render");
      for (const name of ["recording", "scene", "relay", "expect", "jest"]) require("ghostspec/" + name);
      jest.retryTimes(1);
      let attempts = 0;
      test("draws", () => Session.open({}, async (session) => {
        jest.useFakeTimers();
        session.terminal.stdout.write("tea");
        await expect(session).toMatchScreen();
        expect(++attempts).toBe(2);
        const png = await renderPng(session.snapshot());
        expect(Buffer.from(png).toString("latin1", 1, 4)).toBe("PNG");
      }), 60000);`,
  });
  node(directory, "node_modules/jest/bin/jest.js");
  expect(existsSync(join(directory, ".ghostspec"))).toBe(false);
});
