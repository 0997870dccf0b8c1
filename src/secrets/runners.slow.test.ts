import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { environmentOfUser, installIn } from "../runners/project.support.js";
import { expectNoPart, KEY, PASSWORD, textsIn } from "./secrets.support.js";

const TESTS = `
async function open() {
  const session = Session.open({ columns: 24, rows: 4 });
  session.attach(({ stdin, stdout }) => {
    stdout.write("key " + process.env.API_KEY + "\\nthe password is ");
    stdin.resume();
  });
  await session.type(process.env.WORD, { secret: true });
  return session;
}
test("a matcher", async () => expect(await open()).toShowLine(1, "never", { deadline: 0 }));
test("a screen", async () => expect((await open()).screen).toShow("never"));
test("the runner's own", async () => expect((await open()).screen.lines).toEqual(["never"]));
test("one row", async () => expect((await open()).screen.line(2)).toBe("never"));
test("a cause", async () => {
  throw new Error("never", { cause: new Error((await open()).screen.text) });
});
`;

const SOFT = `
test("soft, and again", { retry: 1 }, async () => {
  const { screen } = await open();
  expect.soft(screen.text).toBe("never");
  expect.soft(screen.text).toBe("never");
});`;

const RUNNERS = {
  vitest: {
    file: "a.test.mjs",
    text: `import { Session } from "ghostspec"; import "ghostspec/vitest"; import { expect, test } from "vitest";${TESTS}${SOFT}`,
    args: "node_modules/vitest/vitest.mjs run --reporter=default --reporter=json --reporter=junit --outputFile.json=r.json --outputFile.junit=r.xml",
  },
  jest: {
    file: "a.test.cjs",
    text: `const { Session } = require("ghostspec"); require("ghostspec/jest");${TESTS}`,
    args: "node_modules/jest/bin/jest.js --json --outputFile=r.json --transform={} --testMatch=**/a.test.cjs",
  },
  "node:test": {
    file: "a.test.mjs",
    text: `import { Session } from "ghostspec"; import { expect } from "ghostspec/expect"; import { test } from "node:test";${TESTS}`,
    args: "--test --test-reporter=spec --test-reporter=junit --test-reporter-destination=stdout --test-reporter-destination=r.xml a.test.mjs",
  },
};

test.each(Object.keys(RUNNERS))(
  "%s prints and writes no secret of a failed test",
  async (name) => {
    const { file, text, args } = RUNNERS[name];
    const cwd = scratchDirectory({ [file]: text, "package.json": "{}" });
    installIn(cwd);
    const env = { ...environmentOfUser(), API_KEY: KEY, WORD: PASSWORD };
    const { stdout, stderr } = spawnSync(process.execPath, args.split(" "), {
      cwd,
      env,
      encoding: "utf8",
    });
    rmSync(join(cwd, "node_modules"), { recursive: true });
    const texts = { printed: stdout + stderr, ...(await textsIn(cwd)) };
    expect(texts.printed).toContain("the password is [");
    expect(Object.keys(texts).filter((path) => path.endsWith(".dump")).length).toBeGreaterThan(4);
    for (const [path, content] of Object.entries(texts))
      for (const secret of [KEY, PASSWORD]) expectNoPart(`${path}: ${content}`, secret);
  },
  120_000,
);
