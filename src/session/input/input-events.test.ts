import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeInput } from "../../emulator/input-events.js";
import { emulatorWith, SEEDED } from "../../emulator/streams.support.js";
import { rawApp } from "../apps.support.js";

const SGR_MOUSE = "\x1b[?1002;1006h";

function decoded(bytes) {
  const events = [];
  decodeInput(Buffer.from(bytes), events);
  return events;
}

test("events() gives keys, pastes, focus and resizes in order, once", async () => {
  const { session } = rawApp("\x1b[?2004;1004h");
  session.press("Ctrl+Left");
  session.type("A👍🏽");
  session.paste("a\nb");
  session.resize(50, 9);
  session.blur();
  session.bytes("\x1b[1;");
  session.bytes("2B\x1b[?99z");
  expect(await session.events()).toMatchObject([
    {
      type: "key",
      key: "Ctrl+Left",
      name: "Left",
      ctrl: true,
      alt: false,
      shift: false,
      text: "",
      action: "press",
    },
    { type: "key", key: "A", shift: true, text: "A" },
    { type: "key", text: "👍🏽" },
    { type: "paste", text: "a\nb" },
    { type: "resize", columns: 50, rows: 9 },
    { type: "focus", focused: false },
    { type: "key", key: "Shift+Down" },
    { type: "unknown" },
  ]);
  expect(await session.events()).toEqual([]);
});

test.each(["", "\x1b[?1h", "\x1b[>4;2m", "\x1b[>1u", "\x1b[>31u"])(
  "after %j, keys decode to their own names",
  (modes) => {
    using emulator = emulatorWith(modes);
    const keys =
      "a Z 7 ? é Space Enter Tab Backspace Escape Up Home PageDown Delete F1 F3 F12 Shift+Tab Shift+Enter Ctrl+c Ctrl+Space Alt+x Alt+Left Ctrl+Alt+Delete Ctrl+Shift+a Ctrl+, Ctrl+F5".split(
        " ",
      );
    expect(
      keys.flatMap((key) => decoded(emulator.encodeKey(key)).map((event) => event.key)),
    ).toEqual(keys);
  },
);

test("any bytes decode without an error, and leave at most an unfinished end", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc
      .constantFrom("\x1b", "\x1b[", "\x1bO", "\x1b[M", "<", ";", ":", "99999999999", "u", "~", "M")
      .map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const rest = Buffer.from(decodeInput(Buffer.concat(pieces), []));
      expect(rest.toString("latin1")).toMatch(/^($|\x1b\[|[\xc2-\xf4])/);
    }),
    SEEDED,
  );
});

describe("the mouse", () => {
  test("clicks the right cell after wide characters", async () => {
    const { session, chunks } = rawApp(`${SGR_MOUSE}\n日本👍🏽 [OK]`);
    await session.click("OK");
    expect(chunks).toEqual(["\x1b[<0;9;2M", "\x1b[<0;9;2m"]);
    expect(await session.events()).toMatchObject([
      { type: "mouse", action: "press", button: "left", row: 1, column: 8 },
      { type: "mouse", action: "release", button: "left", row: 1, column: 8 },
    ]);
  });

  test("drags through each cell, and scrolls", async () => {
    const { session, chunks } = rawApp(`${SGR_MOUSE}a b`);
    await session.drag("a", "b");
    await session.scroll("up", { at: { row: 2, column: 3 }, count: 2, modifiers: ["Ctrl"] });
    expect(chunks).toEqual([
      "\x1b[<0;1;1M",
      "\x1b[<32;2;1M",
      "\x1b[<32;3;1M",
      "\x1b[<0;3;1m",
      "\x1b[<80;4;3M",
      "\x1b[<80;4;3M",
    ]);
  });

  test("refuses a cell that the oldest format cannot name", async () => {
    const { session } = rawApp("\x1b[?1000h\x1b[251GOK", { columns: 300 });
    await expect(session.click("OK")).rejects.toThrow("cannot name that cell");
  });

  test("decodes in the oldest format too", async () => {
    const { session } = rawApp("\x1b[?1000h");
    await session.click({ row: 2, column: 5 }, { button: "right" });
    expect(await session.events()).toMatchObject([
      { action: "press", button: "right", row: 2, column: 5 },
      { action: "release", button: null },
    ]);
  });

  test.each([
    [`${SGR_MOUSE}OK OK`, "OK", "ambiguous, with 2 matches (row 0, column 0; row 0, column 3)"],
    [SGR_MOUSE, { x: 1, y: 1 }, "text, a RegExp, a locator or { row, column }"],
    ["OK", "OK", "has not turned mouse reporting on"],
    [SGR_MOUSE, "OK", 'Expected the screen to show "OK"'],
    [SGR_MOUSE, { row: 6, column: 0 }, "Row 6 is off the 40x6 screen"],
  ])("after %j a click on %j is refused", async (output, target, message) => {
    const { session, chunks } = rawApp(output, { deadline: 1 });
    await expect(session.click(target)).rejects.toThrow(message);
    expect(chunks).toEqual([]);
  });
});
