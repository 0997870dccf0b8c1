import assert from "node:assert/strict";
import { Emulator, type Screen } from "ghostspec";
import { median, milliseconds, report, scaled } from "./measure.js";

const [COLUMNS, ROWS] = [200, 50];
const FRAMES = scaled(400);
const ROUNDS = 9;

/** Six framed panes in colour, of which every row changes with each frame. */
function frame(index: number, word: string, wordWidth: number): string {
  const titles = [
    ["Files", "Diff", "Log"],
    ["Branches", "Stash", "Status"],
  ];
  const widths = [48, 88, 58];
  const lines = titles.flatMap((band) => {
    const across = (cell: (width: number, title: string) => string): string =>
      widths.map((width, at) => cell(width, band[at] as string)).join("");
    const row = (line: number): string =>
      across((width) => {
        const number = ` ${index}-${line}.`;
        const rest = " more text".repeat(9).slice(0, width - number.length - wordWidth - 4);
        return `│\x1b[3${line % 8}m${word}${number}\x1b[0m${rest}    │`;
      });
    return [
      across((width, title) => `╭${`─ ${title} `.padEnd(width, "─")}╮`),
      ...Array.from({ length: ROWS / 2 - 2 }, (_, line) => row(line)),
      across((width) => `╰${"─".repeat(width)}╯`),
    ];
  });
  return `\x1b[H${lines.join("\r\n")}`;
}

/** The milliseconds of one look at a screen that has just changed. The write is not timed. */
function timeLooks(
  frames: readonly string[],
  look: (screen: Screen, index: number) => void,
): number {
  using emulator = new Emulator({ columns: COLUMNS, rows: ROWS });
  let total = 0;
  frames.forEach((output, index) => {
    emulator.write(output);
    const start = performance.now();
    look(emulator.screen, index);
    total += performance.now() - start;
  });
  return total / frames.length;
}

for (const [name, word, width] of [
  ["", "item", 4],
  [", wide text in every row", "項目", 4],
] as const) {
  const frames = Array.from({ length: FRAMES }, (_, index) => frame(index, word, width));
  const rounds = Array.from({ length: ROUNDS }, () => ({
    text: timeLooks(frames, (screen) => assert.ok(screen.text.length > COLUMNS)),
    locator: timeLooks(frames, (screen, index) =>
      assert.equal(screen.pane("Stash").getByText(`${word} ${index}-7.`).count(), 1),
    ),
  }));
  const times = {
    locator: median(rounds.map(({ locator }) => locator)),
    text: median(rounds.map(({ text }) => text)),
  };
  report(
    `pane().getByText() against text, 200×50${name}`,
    times.locator / times.text,
    { atMost: 3 },
    milliseconds(times),
  );
}
