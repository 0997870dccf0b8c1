import { describe, expect, test } from "vitest";
import { numbered, screenWith } from "./screens.support.js";

const PAINTED = "old\r\nA\r\nB\r\nC\r\nD\r\nE";

function burstAfter(change, painted = PAINTED) {
  const screen = screenWith(painted, 10);
  screen.clearDirty();
  if (typeof change === "string") screen.write(change);
  else change(screen);
  const { text, burstStart } = screen.textAndBurst();
  expect(burstStart).toBeLessThanOrEqual(text.length);
  return text.slice(burstStart);
}

describe("a burst", () => {
  test("is everything until the first clearDirty", () => {
    expect(screenWith(PAINTED).textAndBurst().burstStart).toBe(0);
  });

  test.each([
    ["nothing", "", ""],
    ["moves and styles", "\x1b[H\x1b[31m\n\n\t\b\r\x1b[?25l\x1b]0;title\x07", ""],
    ["an appended line", "\r\nask", "ask"],
    ["the end of a line", " ask", "E ask"],
    ["rows passed over", "\x1b[H\n\n\nx", "x\nE"],
    ["rows painted out of order", "\x1b[4Hd\x1b[2Hb\x1b[3Hc", "b\nc\nd\nE"],
    ["the same text again", "\x1b[3HC", "C\nD\nE"],
    ["an erased row", "\x1b[4H\x1b[K", "\nE"],
    ["an erased last row", "\x1b[2K", ""],
    ["an erase below", "\x1b[4;2H\x1b[J", "D"],
    ["an erase above", "\x1b[2H\x1b[1J", "\n\nC\nD\nE"],
    ["an inserted cell", "\x1b[4H\x1b[@", " D\nE"],
    ["an inserted line", "\x1b[4H\x1b[L", "\nD"],
    ["a repeat", "\x1b[4H\x1b[2b", "EE\nE"],
    ["a row that then moved", "\x1b[3Hc\x1b[H\x1b[M", "c\nD\nE"],
    ["a row that was then dropped", "\x1b[Ha\x1b[4Hd\x1b[H\x1b[M", "d\nE"],
    ["a visit to the alternate screen", "\x1b[?1049hx\x1b[?1049l", "A\nB\nC\nD\nE"],
    ["a resize", (screen) => screen.resize(12, 3), "A\nB\nC\nD\nE"],
  ])("of %s starts at the earliest touched row", (_, change, burst) => {
    expect(burstAfter(change)).toBe(burst);
  });

  test("starts in the scrollback when its first rows have scrolled away", () => {
    expect(burstAfter(`\r\n${numbered(300)}`)).toBe(numbered(300).replaceAll("\r", ""));
    expect(burstAfter(`\r\n${numbered(900)}`).split("\n")).toHaveLength(517);
  });

  test("takes in the whole of a wrapped line", () => {
    expect(burstAfter(" y/n", "top\r\nDelete the file?")).toBe("Delete the file? y/n");
  });

  test("spans writes and reads, and a resize", () => {
    const burst = burstAfter((screen) => {
      screen.write("\r\nask");
      screen.render();
      screen.write("\r\n".repeat(6));
      screen.resize(8, 4);
      screen.write("end");
    });
    expect(burst).toBe("ask\n\n\n\n\n\nend");
  });
});

describe("repainted", () => {
  const csi = (finals) => [...finals].map((final) => `\x1b[${final}`);

  test.each([
    ...csi("ABEFGHdefJKLMPSTX@ru"),
    ...["\x1bM", "\x1b8", "\x1bc", "\x1b#8", "\x1b[?2J", "\x1b[?69h\x1b[2;4s"],
    ...[47, 1047, 1049].map((mode) => `\x1b[?${mode}h`),
  ])("latches on %j", (output) => {
    const screen = screenWith(output);
    screen.clearDirty();
    screen.write("text\r\n");
    expect(screen.repainted).toBe(true);
  });

  test("stays false for a program that only prints and advances", () => {
    const screen = screenWith(`\x1b[1;31m${"wrap ".repeat(40)}\x1b[0m\rx\b\t\x07${numbered(20)}`);
    screen.write("\x1b[?25l\x1b[?2004h\x1b]0;title\x07\x1b[6n\x1b[C\x1b[D\x1bE\x1b[?1049l");
    screen.resize(30, 9);
    expect(screen.repainted).toBe(false);
  });
});
