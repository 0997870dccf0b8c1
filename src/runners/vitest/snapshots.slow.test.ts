import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Emulator } from "../../emulator/index.js";
import { scratchDirectory } from "../../files.support.js";
import "./index.js";
import { installIn, runVitest } from "../project.support.js";

const SPEC = `
import { describe, expect, test } from "vitest";
import { Emulator, Session } from "ghostspec";
import "ghostspec/vitest";
const { COLOR, LATE } = process.env;
describe("menu", () => {
  test("screen", () => {
    const emulator = new Emulator({ columns: 12, rows: 2 });
    emulator.write("\`\\\\\${ \\x1b[" + COLOR + "mcoffee\\x1b[m\\r\\n" + process.pid);
    expect(emulator.screen).toMatchScreen({ mask: /\\d+/ });
    expect(emulator.screen).toMatchScreen({ mask: [{ row: 1 }], styles: false, name: "words" });
  });
  test.concurrent.for([31, COLOR])("session %#", (color, { expect }) =>
    Session.open({ columns: 12, rows: 1, deadline: 400 }, async (session) => {
      const paint = () => session.terminal.stdout.write("\\x1b[" + color + "mtea");
      if (LATE) setTimeout(paint, 30);
      else paint();
      await expect(session).toMatchScreen();
    }));
});
`;

test("screens are stored, compared and updated as any vitest snapshot is", async () => {
  const project = scratchDirectory({ "menu.test.ts": SPEC });
  installIn(project);
  const file = join(project, "__snapshots__/menu.test.ts.snap");

  const inCi = await runVitest(project, [], { COLOR: "32", CI: "1" });
  expect(inCi.outcomes.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  expect(inCi.output).toContain("Snapshot `menu > screen 1` is missing");
  expect(existsSync(file)).toBe(false);

  expect((await runVitest(project, [], { COLOR: "32" })).snapshot).toMatchObject({ added: 4 });
  const first = readFileSync(file, "utf8");
  expect(first).toContain("exports[`menu > screen > words 1`] = `\nScreen 12x2\n  ┌──");

  const changed = await runVitest(project, [], { COLOR: "31", LATE: "1" });
  expect(changed.outcomes.map(({ status }) => status)).toEqual(["failed", "passed", "failed"]);
  expect(changed.tests.screen.failureMessages[0]).toContain(
    "row 0, columns 5–10: foreground #cc6666, was #b5bd68",
  );
  expect(changed.tests["session 1"].failureMessages[0]).toMatch(
    /row 0, columns 0–2: foreground #cc6666, was #b5bd68.*Trace: .*menu\.test\.ts:18/s,
  );
  expect(changed.output).toContain('- row 0, columns 0–2 "tea": foreground #b5bd68');
  expect(readFileSync(file, "utf8")).toBe(first);

  const updated = await runVitest(project, ["-u"], { COLOR: "31", LATE: "1" });
  expect(updated.snapshot).toMatchObject({ updated: 2, matched: 2, unchecked: 0 });
  expect(readFileSync(file, "utf8")).toBe(first.replaceAll("#b5bd68", "#cc6666"));
});

test("misuse is refused before anything is stored", () => {
  const { screen } = new Emulator();
  expect(() => expect(screen).not.toMatchScreen()).toThrow('cannot be used with "not"');
  expect(() => expect("text").toMatchScreen()).toThrow("needs a Session or a Screen");
  expect(() => expect(screen).toMatchScreen({ style: false })).toThrow('Did you mean "styles"?');
  expect(() => expect(screen).toMatchScreen({ mask: 12 })).toThrow("A mask is text, a RegExp");
  expect(() => expect(screen).toMatchScreen({ mask: { row: 0, col: 1 } })).toThrow(
    'no option "col"',
  );
});
