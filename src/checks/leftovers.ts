// The one idea of a terminal that was put back. `restore` asks for what a shell needs, and
// `toExitCleanly` for all of it.
import { readDrawingState } from "../emulator/drawing-state.js";
import { type Emulator, MODE } from "../emulator/index.js";

/** Something about a terminal that is not as it began. */
export interface Leftover {
  /** Such as "hidden cursor". */
  what: string;
  /** What puts it back: a sequence with `ESC` spelled out, or a command. */
  undo: string;
  /** Whether it makes the terminal unfit for a shell. */
  harmful: boolean;
}

/** Without one of these flags of `stty`, a terminal is more or less in raw mode. */
export const SHELL_SETTINGS = ["icanon", "echo", "isig", "icrnl", "opost", "onlcr"];

/** Modes, as `DrawingState` names them, under which a shell gets wrong keys or draws wrongly. */
const HARMFUL_MODES: Record<string, string> = {
  "?1h": "application cursor keys",
  "?7l": "no autowrap",
  "?66h": "application keypad",
  "?1004h": "focus events",
  "?2004h": "bracketed paste",
  "?2031h": "colour scheme reports",
  "?2048h": "resize reports",
  "2h": "locked keyboard",
  "20h": "newline mode",
};

const OTHER_MODES: Record<string, string> = {
  "?5h": "reverse video",
  "?6h": "origin mode",
  "?2026h": "synchronized update",
  "4h": "insert mode",
};

/**
 * The flags of the screens and of the mouse outlast their effect, which is asked for instead.
 * terminfo's own way to show the cursor stops its blinking.
 */
const IGNORED_MODES = /^\?(47|1047|1048|1049|9|1000|1002|1003|25|12)[hl]$/;

const COLORS = [
  ["COLOR_FOREGROUND", "changed text colour", 110],
  ["COLOR_BACKGROUND", "changed background colour", 111],
  ["COLOR_CURSOR", "changed cursor colour", 112],
  ["COLOR_PALETTE", "changed palette", 104],
] as const;

const MOUSE_MODES = { press: 9, click: 1000, drag: 1002, move: 1003 };
const CONCEALED = "8";
const LINE_DRAWING = "0";

function modeLeftovers(emulator: Emulator, changed: readonly string[]): Leftover[] {
  const clustering = `?${MODE.graphemeClustering}`;
  // The library starts with clustering off, and most profiles with it on.
  const modes = changed.filter((mode) => !IGNORED_MODES.test(mode) && !mode.startsWith(clustering));
  if (emulator.capabilities.graphemeClustering && !emulator.mode(MODE.graphemeClustering))
    modes.push(`${clustering}l`);
  return modes.flatMap((mode) => {
    const [name, set] = [mode.slice(0, -1), mode.endsWith("h")];
    // A terminal whose profile lacks the mode would have ignored it.
    if (set && name.startsWith("?") && !emulator.mode(Number(name.slice(1)))) return [];
    return {
      what: HARMFUL_MODES[mode] ?? OTHER_MODES[mode] ?? `mode ${name} ${set ? "set" : "reset"}`,
      undo: `ESC[${name}${set ? "l" : "h"}`,
      harmful: mode in HARMFUL_MODES,
    };
  });
}

/** What the output so far has left in the emulator. */
export function screenLeftovers(emulator: Emulator): Leftover[] {
  const { modes, native } = emulator;
  const state = readDrawingState(native);
  const found: Leftover[] = [];
  const add = (harmful: boolean) => (holds: boolean, what: string, undo: string) => {
    if (holds) found.push({ what, undo, harmful });
  };
  const [harmful, untidy] = [add(true), add(false)];

  harmful(!modes.cursorVisible, "hidden cursor", "ESC[?25h");
  harmful(modes.alternateScreen, "alternate screen", "ESC[?1049l");
  if (modes.mouse !== "off")
    harmful(true, `mouse reporting (${modes.mouse})`, `ESC[?${MOUSE_MODES[modes.mouse]}l`);
  found.push(...modeLeftovers(emulator, state.changedModes));
  harmful(modes.kittyKeyboard !== 0, `Kitty keyboard (flags ${modes.kittyKeyboard})`, "ESC[<u");
  harmful(modes.modifyOtherKeys, "modifyOtherKeys", "ESC[>4m");
  harmful(state.margins, "scroll margins", "ESC[r");
  harmful(state.pen.includes(CONCEALED), "concealed text", "ESC[m");
  harmful(state.characterSet === LINE_DRAWING, "line-drawing character set", "ESC(B SI");

  const pen = state.pen.filter((attribute) => attribute !== CONCEALED);
  untidy(pen.length > 0, `text style (SGR ${pen.join(", ")})`, "ESC[m");
  untidy(![LINE_DRAWING, "B"].includes(state.characterSet), "another character set", "ESC(B SI");
  untidy(state.openLink, "open hyperlink", "ESC]8;;BEL");
  untidy(state.protectedCells, "protected cells", 'ESC[0"q');
  untidy(!state.usualTabStops, "changed tab stops", "ESC[?5W");
  const { shape } = emulator.cursorStyle;
  untidy(shape !== "block", `${shape} cursor`, "ESC[0 q");
  for (const [name, what, reset] of COLORS)
    untidy(native.isRecolored(name), what, `ESC]${reset}BEL`);
  untidy(!native.atGround, "unfinished escape sequence or character", "the rest of it");
  return found;
}

/** `changed` are the terminal's settings that differ from its first, as `stty` takes them. */
export function settingLeftovers(changed: readonly string[]): Leftover[] {
  const undo = "the settings that it began with";
  const raw = changed.filter((word) => word[0] === "-" && SHELL_SETTINGS.includes(word.slice(1)));
  const others = changed.filter((word) => !raw.includes(word));
  const kind = raw.join() === "-echo" ? "no echo" : "raw mode";
  return [
    ...(raw.length > 0 ? [{ what: `${kind} (stty ${raw.join(" ")})`, undo, harmful: true }] : []),
    ...(others.length > 0 ? [{ what: `stty ${others.join(" ")}`, undo, harmful: false }] : []),
  ];
}

export const describeLeftovers = (leftovers: readonly Leftover[]): string =>
  `left on: ${leftovers.map(({ what }) => what).join(", ")}`;

/** A line on how to put them back. */
export const adviceFor = (leftovers: readonly Leftover[]): string =>
  `On every way out, a program puts the terminal back with: ${[...new Set(leftovers.map(({ undo }) => undo))].join(", ")}`;
