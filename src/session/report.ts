import type { Emulator, Modes } from "../emulator/index.js";
import type { LiveTerminal } from "../live/index.js";
import {
  abbreviate,
  type CellSpan,
  currentGrid,
  escapeControls,
  type Grid,
  gridOf,
  hasMatch,
  type Pattern,
  patternData,
  quote,
  reportScreen,
  resolveLocator,
  Screen,
} from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import type { Secrets } from "../secrets/index.js";
import { SessionError } from "./errors.js";
import type { Feed } from "./feed.js";
import type { InputLog, SentInput } from "./input/input-log.js";
import { timersAreFake } from "./memory/fake-timers.js";
import { nearestText } from "./nearest.js";

/** What a report reads of a session. */
export interface Reported {
  readonly emulator: Emulator;
  readonly live: LiveTerminal;
  readonly feed: Feed;
  readonly inputs: InputLog;
  readonly secrets: Secrets;
  readonly warnings: readonly string[];
  readonly hints: ReadonlySet<string>;
  readonly command: readonly string[] | null;
  pipedStderr(): string | undefined;
}

const STDERR_LINES = 10;
const STDERR_LINE_LENGTH = 200;

/** The words for each mode that is not as a terminal starts. */
export function describeModes(modes: Modes): Partial<Record<keyof Modes, string>> {
  const words: Partial<Record<keyof Modes, string | false>> = {
    alternateScreen: modes.alternateScreen && "alternate screen",
    cursorVisible: !modes.cursorVisible && "hidden cursor",
    applicationCursor: modes.applicationCursor && "application cursor keys",
    applicationKeypad: modes.applicationKeypad && "application keypad",
    bracketedPaste: modes.bracketedPaste && "bracketed paste",
    mouse: modes.mouse !== "off" && `mouse reporting (${modes.mouse})`,
    focusEvents: modes.focusEvents && "focus events",
    kittyKeyboard: modes.kittyKeyboard !== 0 && `Kitty keyboard (flags ${modes.kittyKeyboard})`,
    modifyOtherKeys: modes.modifyOtherKeys && "modifyOtherKeys",
    synchronizedOutput: modes.synchronizedOutput && "synchronized update",
    autoWrap: !modes.autoWrap && "no autowrap",
    origin: modes.origin && "origin mode",
    insert: modes.insert && "insert mode",
  };
  return Object.fromEntries(Object.entries(words).filter(([, text]) => text));
}

export function describeExit({ code, signal }: ExitStatus): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

function describeInput({ label, logsBytes, bytes, length }: SentInput): string {
  if (length === 0) return logsBytes ? `${label} sent nothing` : label;
  const more = length > bytes.length ? `… (${length} bytes)` : "";
  return `${label} sent ${quote(Buffer.from(bytes).toString())}${more}`;
}

export const lastInputs = ({ inputs }: Reported): string[] => inputs.recent.map(describeInput);

export const describeInputs = (inputs: readonly string[]): string =>
  `Last inputs:${inputs.map((input) => `\n  ${input}`).join("") || " none"}`;

function inScrollback(state: Reported, sought: Pattern): boolean {
  const snapshot = state.emulator.createSampler().take();
  return hasMatch(gridOf({ ...snapshot, rows: snapshot.lines.length, screenTop: 0 }), sought);
}

function hints(state: Reported, sought: Pattern | undefined, located: boolean): string[] {
  const { emulator, feed } = state;
  const found: string[] = [];
  if (sought !== undefined && !emulator.screen.includes(sought)) {
    const links = [{ type: "text", text: patternData(sought) }] as const;
    if (!located && resolveLocator(currentGrid(emulator.screen), links).places.length > 0) {
      found.push("It is there, but wrapped or spaced differently. getByText finds it so.");
    } else if (inScrollback(state, sought)) {
      found.push(
        "It is in the scrollback. Only the visible screen counts: use toHavePrinted, or more rows.",
      );
    } else if (typeof sought === "string" && feed.written.includes(sought)) {
      found.push("The program wrote it, but it is not on the screen now.");
    }
  }
  if (!emulator.native.atGround) {
    found.push("An escape sequence or a character is unterminated, and swallows what follows it.");
  }
  if (state.live.paintingFor > 0) {
    found.push("A synchronized update (mode 2026) is open, and nothing matches until it ends.");
  }
  if (emulator.native.processingFailed) {
    found.push(
      "Ghostty could not apply some of the output, as happens with thousands of adjacent links.",
    );
  }
  if (state.live.writes === 0) {
    const advice =
      " An app in memory must write to the stdout that it is given, or else run as a command.";
    found.push(`The program has written nothing.${state.command ? "" : advice}`);
  }
  if (!state.command && timersAreFake()) {
    found.push("Fake timers are on, so the app's clock is frozen until the spec advances it.");
  }
  return [...found, ...state.hints, ...state.warnings];
}

const looks = (text: string): string =>
  text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");

function spelled(text: string): string {
  return quote(text).replace(
    /[^ -~]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** The nearest text, if some was sought and is not there, and then the screen. */
export function describeScreen(grid: Grid, sought?: Pattern, marks?: readonly CellSpan[]): string {
  const near =
    typeof sought === "string" && !hasMatch(grid, sought) ? nearestText(grid, sought) : null;
  if (!near) return reportScreen(grid, marks);
  const lines = [`Nearest text: ${quote(near.text)} on row ${near.row}`];
  if (looks(near.text).includes(looks(String(sought)))) {
    lines.push(
      `They only look alike: ${spelled(near.text)} is there, not ${spelled(String(sought))}`,
    );
  }
  return [...lines, "", reportScreen(grid, marks)].join("\n");
}

/** With stderr on a pipe, the program's own account of a failure is not on the screen. */
function describeStderr(state: Reported): string[] {
  let text: string | undefined;
  try {
    text = state.pipedStderr()?.trimEnd();
  } catch (error) {
    if (error instanceof RangeError) return [`Stderr: ${error.message}`];
    throw error;
  }
  if (!text) return [];
  const lines = state.secrets.mask(text).split(/\r?\n/);
  const cut =
    lines.length > STDERR_LINES ? `, the last ${STDERR_LINES} of ${lines.length} lines` : "";
  const shown = lines
    .slice(-STDERR_LINES)
    .map((line) => `  ${escapeControls(abbreviate(line, STDERR_LINE_LENGTH))}`);
  return [`Stderr${cut}:`, ...shown];
}

/** All that a person needs to see why a spec failed. */
export function describeSession(
  state: Reported,
  sought?: Pattern,
  marks?: readonly CellSpan[],
): string {
  const { emulator, command } = state;
  const { exit } = state.live;
  const lines = [
    describeScreen(state.secrets.grid(currentGrid(emulator.screen)), sought, marks),
    "",
    `Modes: ${Object.values(describeModes(emulator.modes)).join(", ") || "defaults"}`,
  ];
  if (command) {
    const program = escapeControls(abbreviate(state.secrets.mask(command.join(" ")), 100));
    lines.push(`Program: ${program} ${exit ? describeExit(exit) : "is still running"}`);
  }
  lines.push(...describeStderr(state));
  lines.push(describeInputs(lastInputs(state)));
  return [
    ...lines,
    ...hints(state, sought, Boolean(marks?.length)).map((hint) => `Hint: ${hint}`),
  ].join("\n");
}

/** Masked, since reporters print the fields of an error. */
export function frozenScreen({ emulator, secrets }: Reported): Screen {
  const grid = secrets.grid(gridOf(emulator.createSampler().take()));
  return Screen.over(() => grid);
}

/** An error that gives this heading, and then the report. */
export function sessionError(
  state: Reported,
  heading: string,
  options?: ErrorOptions & { marks?: readonly CellSpan[] },
): Error {
  const message = `${heading}\n\n${describeSession(state, undefined, options?.marks)}`;
  return state.secrets.maskError(
    new SessionError(message, { ...options, screen: frozenScreen(state) }),
  );
}
