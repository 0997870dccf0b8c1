import { Color, Session } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";

test("painting needs no loop, and input comes back as events", async () => {
  await using session = Session.open({ columns: 40, rows: 5 });
  const { stdin, stdout } = session.terminal;
  stdin.setRawMode(true);
  stdout.write("\x1b[?1000;1006h");
  stdout.cursorTo(2, 1);
  stdout.write("設定 \x1b[48;2;0;0;255m[ OK ]\x1b[0m");

  expect(session.screen).toShowLine(1, "  設定 [ OK ]");
  expect(session.screen.cell(1, 7).background).toEqual(new Color(0, 0, 255));

  session.press("Ctrl+Up");
  session.click("OK");
  expect(await session.events()).toMatchObject([
    { type: "key", key: "Ctrl+Up" },
    { type: "mouse", action: "press", row: 1, column: 9 },
    { type: "mouse", action: "release", row: 1, column: 9 },
  ]);
});
