import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { environmentOfUser, installIn } from "./project.support.js";
import { jest, nodeTest, vitest } from "./scenario.support.js";

const spec = (equal: string) => `
const showing = (text, fn) => Session.open({ columns: 8, rows: 1 }, async (session) => {
  session.terminal.stdout.write(text);
  return fn(session);
});
test("styles", () => showing("\\x1b[31mtea", (red) => showing("\\x1b[32mtea", (green) => ${equal})));
test("plain", () => showing("milk", () => assert.equal(1, 2)));
test("matcher", () => showing("juice", (session) => expect(session.screen).toShow("gin")));
`;

test.each([
  ["vitest", vitest, "expect(red.screen).toEqual(green.screen)"],
  ["Jest", jest, "expect(red.screen).toEqual(green.screen)"],
  ["node:test", nodeTest, "assert.deepStrictEqual(red.screen, green.screen)"],
])(
  "with traces off, %s shows a screen once, and styles in words",
  (_, runner, equal) => {
    const cwd = scratchDirectory({
      "package.json": "{}",
      [runner.file]: runner.prelude + spec(equal),
      ...runner.files,
    });
    installIn(cwd);
    const env = { ...environmentOfUser(), GHOSTSPEC_TRACES: "off" };
    const { stdout, stderr } = spawnSync(process.execPath, runner.args, {
      cwd,
      env,
      encoding: "utf8",
    });
    const output = stdout + stderr;
    expect(output).toMatch(/^ *- +.row 0, columns 0–2 \\?"tea\\?": foreground #b5bd68/m);
    expect(output).toMatch(/^ *\+ +.row 0, columns 0–2 \\?"tea\\?": foreground #cc6666/m);
    expect(output).toContain("│milk    │");
    expect(output.split("│juice").length).toBe(output.split("│milk").length);
  },
  120_000,
);
