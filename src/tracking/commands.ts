/** The kinds of control at which a write is cut, by what they may do to rows. */
export type Command =
  /** Moves the cursor and nothing else. */
  | "move"
  | "index"
  | "reverseIndex"
  /** An OSC 133 mark, which may start a fresh line. */
  | "promptMark"
  | "insertLines"
  | "deleteLines"
  | "scrollUp"
  | "scrollDown"
  | "repeat"
  | "eraseDisplay"
  /** Sets, resets or restores private modes. */
  | "modes"
  | "margins"
  /** RIS or DECALN, which rewrite every row. */
  | "reset";

export interface Meaning {
  /** `edit` changes only the cursor's row, so it needs no cut. */
  readonly command: Command | "edit";
  /** An appended stream of text cannot stand for it. */
  readonly repaints: boolean;
  /** Ghostty ignores it when it has more parameters than this. */
  readonly maxParameters: number;
}

type Entry = [finals: string, command: Meaning["command"], repaints: boolean, most?: number];

/** By final byte. */
function table(...entries: Entry[]): readonly (Meaning | undefined)[] {
  const meanings = new Array<Meaning | undefined>(128).fill(undefined);
  for (const [finals, command, repaints, maxParameters = Infinity] of entries) {
    for (const final of Buffer.from(finals)) meanings[final] = { command, repaints, maxParameters };
  }
  return meanings;
}

const CSI = table(
  ["ABEFGHdefku`", "move", true],
  ["CDIZaj", "move", false],
  ["KPX@", "edit", true],
  ["J", "eraseDisplay", true, 1],
  ["L", "insertLines", true, 1],
  ["M", "deleteLines", true, 1],
  ["S", "scrollUp", true, 1],
  ["T", "scrollDown", true, 1],
  ["b", "repeat", false, 1],
  ["r", "margins", true],
  // Without mode 69 it only saves the cursor.
  ["s", "margins", false],
);
const CSI_PRIVATE = table(
  ["K", "edit", true],
  ["J", "eraseDisplay", true, 1],
  ["hlr", "modes", false],
);
const CSI_BANG = table(["p", "margins", false]);
const ESCAPE = table(
  ["DE", "index", false],
  ["M", "reverseIndex", true],
  ["8", "move", true],
  ["c", "reset", true],
);
const ESCAPE_HASH = table(["8", "reset", true]);
const CONTROLS = table(["\n\v\f", "index", false], ["\b\t", "move", false]);

export const PROMPT_MARK: Meaning = { command: "promptMark", repaints: false, maxParameters: 0 };

/** `prefix` is the one marker or intermediate byte, 0 for none, and -1 for several. */
export function csiMeaning(prefix: number, final: number): Meaning | undefined {
  if (prefix === 0) return CSI[final];
  if (prefix === 0x3f) return CSI_PRIVATE[final];
  return prefix === 0x21 ? CSI_BANG[final] : undefined;
}

export function escapeMeaning(prefix: number, final: number): Meaning | undefined {
  if (prefix === 0) return ESCAPE[final];
  return prefix === 0x23 ? ESCAPE_HASH[final] : undefined;
}

export function controlMeaning(byte: number): Meaning | undefined {
  return CONTROLS[byte];
}
