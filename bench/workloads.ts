// Seeded output for an 80×24 terminal. Each ends on a whole line or frame.

import { seededRandom } from "../scripts/fuzz/mutate.js";

const WORDS =
  "the quick brown fox jumps over a lazy dog while 42 tests pass in 3 ms and none fail".split(" ");
const CJK = "端末の画面を読み取る日本語漢字测试终端程序한글화면";

function sentence(next: (below: number) => number, length: number): string {
  let text = "";
  while (text.length < length) text += `${WORDS[next(WORDS.length)]} `;
  return text.slice(0, length);
}

function repeatUntil(
  bytes: number,
  piece: (next: (below: number) => number, index: number) => string,
): Buffer {
  const next = seededRandom(1);
  const pieces: Buffer[] = [];
  for (let size = 0; size < bytes; size += pieces.at(-1)?.length ?? 0) {
    pieces.push(Buffer.from(piece(next, pieces.length)));
  }
  return Buffer.concat(pieces);
}

export function plainText(bytes: number): Buffer {
  return repeatUntil(bytes, (next) => `${sentence(next, 40 + next(39))}\r\n`);
}

export function cjkText(bytes: number): Buffer {
  return repeatUntil(
    bytes,
    (next) => `${Array.from({ length: 20 + next(19) }, () => CJK[next(CJK.length)]).join("")}\r\n`,
  );
}

/** A full repaint: each row is placed, has a coloured label and text, and is erased to its end. */
export function tuiFrame(index: number): string {
  const next = seededRandom(index + 1);
  let frame = "";
  for (let row = 1; row <= 24; row++) {
    const label = String(index + row).padStart(8);
    frame += `\x1b[${row};1H\x1b[${31 + next(7)}m${label}\x1b[0m ${sentence(next, 50 + next(20))}\x1b[K`;
  }
  return frame;
}

export function tuiRepaints(bytes: number): Buffer {
  return repeatUntil(bytes, (_, index) => tuiFrame(index));
}

/** A new 256-colour foreground for every word. */
export function denseSgr(bytes: number): Buffer {
  return repeatUntil(bytes, (next) => {
    const words = Array.from(
      { length: 12 },
      () => `\x1b[38;5;${next(256)}m${WORDS[next(WORDS.length)]} `,
    );
    return `${words.join("")}\x1b[0m\r\n`;
  });
}
