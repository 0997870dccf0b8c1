import { expect, test } from "vitest";
import { installIn } from "../../runners/project.support.js";
import { openSession } from "../apps.support.js";

const SPEC = `
const { Session } = require("ghostspec");
const run = (app, options = {}) => Session.open(options, async (session) => {
  session.attach(app, { global: true });
  return [(await session.waitForExit()).code, session.transcript];
});
const exit = () => { console.log("inside"); process.exit(3); };
test.each([exit, () => void setTimeout(exit), () => void Promise.resolve().then(exit)])(
  "exit %#",
  async (app) => expect(await run(app)).toEqual([3, "inside"]),
);
test("the home is the workspace's", async () => {
  const app = async () => console.log(require("node:os").homedir() === process.env.HOME);
  expect(await run(app, { workspace: {} })).toEqual([0, "true"]);
  console.log("outside");
});`;

test("under Jest, whose process is a copy, an app has the streams, the exit and the home", async () => {
  const cwd = openSession({
    workspace: { files: { "package.json": "{}", "a.test.js": SPEC } },
  }).workspace;
  installIn(cwd);
  const command = [process.execPath, "node_modules/jest/bin/jest.js", "--runInBand"];
  const jest = openSession({ command, cwd, deadline: 50_000 });
  const { code } = await jest.waitForExit();
  expect(jest.transcript).toMatch(/outside.*4 passed, 4 total/s);
  expect(jest.transcript).not.toContain("inside");
  expect(code).toBe(0);
});
