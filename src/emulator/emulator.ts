import {
  type ClipboardWrite,
  type DesktopNotification,
  type KeyInput,
  NativeTerminal,
  type Progress,
} from "../ghostty/index.js";
import {
  checkOptional,
  checkOptionNames,
  checkSize,
  checkWholeNumber,
  describeGiven,
  MAX_SCROLLBACK,
  Screen,
  type Snapshot,
  wrongArgument,
} from "../model/index.js";
import { resolveTheme, type ThemeSource } from "../theme/index.js";
import {
  Capabilities,
  checkCapabilities,
  isGhostty,
  restrictReply,
  supportsMode,
} from "./capabilities.js";
import { TerminalColors } from "./colors.js";
import { checkKeyboard, type KeyAction, Keyboard, type KeyboardOptions } from "./keyboard.js";
import { MODE, type Modes, readModes, withNewLines } from "./modes.js";
import { type MouseAction, mouseInput } from "./mouse.js";
import { paintGrid } from "./paint.js";
import { Sampler } from "./sampler.js";
import { Scrollback } from "./scrollback.js";
import type { Tap } from "./tap.js";
import { TapSource } from "./tap-source.js";
import { Viewport } from "./viewport.js";

export interface EmulatorOptions {
  /** 2 to 1000. The default is 80. */
  columns?: number;
  /** 1 to 500. The default is 24. */
  rows?: number;
  /** The exact number of lines kept above the screen, 0 to 100,000. The default is 1000. */
  scrollback?: number;
  theme?: ThemeSource;
  /** How queries are answered. The default is as the Ghostty app does. */
  capabilities?: Capabilities;
  /** The layout and the locks that keys are pressed with. The default is US, with no lock on. */
  keyboard?: KeyboardOptions;
  /** Gets each reply to a query, once the write that asked has been applied in full. */
  onReply?: (bytes: Uint8Array) => void;
}

export interface CursorStyle {
  shape: "block" | "underline" | "bar";
  blinking: boolean;
}

const OPTION_NAMES = [
  "columns",
  "rows",
  "scrollback",
  "theme",
  "capabilities",
  "keyboard",
  "onReply",
];
const KEY_ACTIONS = { press: "PRESS", repeat: "REPEAT", release: "RELEASE" } as const;
/** How many clipboard writes and notifications are kept. */
const MAX_KEPT = 100;

export const DEFAULT_COLUMNS = 80;
export const DEFAULT_ROWS = 24;
export const DEFAULT_SCROLLBACK = 1000;

function keepLast<Item>(items: Item[], item: Item): void {
  if (items.push(item) > MAX_KEPT) items.shift();
}

/** Ghostty's terminal, in memory. Everything is synchronous. */
export class Emulator {
  /** Live: it always shows what was last written. */
  readonly screen: Screen;
  /** @internal What a program is told when it turns on focus events. */
  focused = true;
  readonly #native: NativeTerminal;
  readonly #capabilities: Capabilities;
  readonly #keyboard: Keyboard;
  readonly #colors: TerminalColors;
  readonly #viewport: Viewport;
  readonly #scrollback: Scrollback;
  readonly #sampler: Sampler;
  readonly #onReply: EmulatorOptions["onReply"];
  readonly #clipboardWrites: ClipboardWrite[] = [];
  readonly #notifications: DesktopNotification[] = [];
  #progress: Progress | null = null;
  #replies: Uint8Array[] = [];
  #replying = false;
  #bells = 0;
  /** The first half of a surrogate pair, when a string ended between the two. */
  #highSurrogate = "";

  constructor(options: EmulatorOptions = {}) {
    checkOptionNames("Emulator", options, OPTION_NAMES);
    const {
      columns = DEFAULT_COLUMNS,
      rows = DEFAULT_ROWS,
      scrollback = DEFAULT_SCROLLBACK,
    } = options;
    const { capabilities = Capabilities.GHOSTTY, keyboard = {}, onReply } = options;
    checkSize(columns, rows);
    checkWholeNumber("scrollback", scrollback, 0, MAX_SCROLLBACK);
    checkCapabilities(capabilities);
    checkKeyboard(keyboard);
    checkOptional("onReply", onReply, "function");
    const theme = resolveTheme(options.theme ?? "dark");

    const native: NativeTerminal = new NativeTerminal(columns, rows, {
      identity: capabilities,
      reply: (bytes) => this.#reply(bytes),
      bell: () => this.#bells++,
      clipboardWrite: (write) => keepLast(this.#clipboardWrites, write),
      notify: (notification) => keepLast(this.#notifications, notification),
      progress: (progress) => {
        this.#progress = progress;
      },
      size: () => ({ columns: native.columns, rows: native.rows }),
      isDark: () => this.#colors.isDark,
    });
    native.setMode("MODE_DEFAULT", MODE.graphemeClustering, capabilities.graphemeClustering);
    if (isGhostty(capabilities)) native.blinkByDefault();
    this.#native = native;
    this.#capabilities = capabilities;
    this.#keyboard = new Keyboard(keyboard);
    this.#onReply = onReply;
    this.#colors = new TerminalColors(native, theme);
    this.#viewport = new Viewport(native, this.#colors);
    this.#scrollback = new Scrollback(native, scrollback, () => this.#reportFocus());
    this.#sampler = this.createSampler();
    this.screen = Screen.over(() => this.#viewport.grid);
  }

  get columns(): number {
    return this.#native.columns;
  }

  get rows(): number {
    return this.#native.rows;
  }

  get title(): string {
    return this.#native.title;
  }

  /** As the program reported it: a `file://` URL from OSC 7, or a path. Empty if it never did. */
  get workingDirectory(): string {
    return this.#native.workingDirectory;
  }

  /** How many times the bell rang. */
  get bells(): number {
    return this.#bells;
  }

  /** The last 100 writes to a clipboard, oldest first. */
  get clipboardWrites(): ClipboardWrite[] {
    return [...this.#clipboardWrites];
  }

  /** The last 100 desktop notifications, oldest first. */
  get notifications(): DesktopNotification[] {
    return this.#notifications.map((notification) => ({ ...notification }));
  }

  /** The progress that the program last reported, or `null` if there is none or it removed it. */
  get progress(): Progress | null {
    return this.#progress && { ...this.#progress };
  }

  /** How the cursor is drawn while it is visible. */
  get cursorStyle(): CursorStyle {
    // Reading the grid brings the reader up to date.
    void this.#viewport.grid;
    return { shape: this.#native.reader.cursorShape, blinking: this.mode(MODE.cursorBlinking) };
  }

  get modes(): Modes {
    return readModes(this.#native, this.#capabilities);
  }

  /** Whether a DEC private mode is set, by its number. */
  mode(mode: number): boolean {
    checkWholeNumber("A mode", mode, 0, 32767);
    return this.#native.mode(mode) && supportsMode(this.#capabilities, mode);
  }

  get closed(): boolean {
    return this.#native.closed;
  }

  write(data: string | Uint8Array): void {
    this.#native.assertOpen();
    const bytes = this.#bytesOf(data);
    this.#viewport.invalidate();
    this.#scrollback.write(bytes);
    this.#deliverReplies();
  }

  /** Reflows the primary screen. The size it already has changes nothing. */
  resize(columns: number, rows: number): void {
    checkSize(columns, rows);
    if (columns === this.columns && rows === this.rows) return;
    this.#viewport.invalidate();
    this.#scrollback.resize(columns, rows);
    this.#deliverReplies();
  }

  /** Changes the default colours, and tells a program that has set mode 2031. */
  setTheme(theme: ThemeSource): void {
    this.#colors.setTheme(resolveTheme(theme));
    this.#viewport.invalidate();
    if (!this.mode(MODE.colorSchemeReports)) return;
    this.#reply(this.#native.encodeColorScheme(this.#colors.isDark));
    this.#deliverReplies();
  }

  /** The screen and its scrollback, as plain data. */
  snapshot(): Snapshot {
    return this.#sampler.take();
  }

  /** The sequences that reproduce the screen in a fresh emulator of the same size. */
  vt(): string {
    return (
      (this.#native.alternate ? "\x1b[?1049h" : "") +
      paintGrid(this.#viewport.grid, { keepControls: true })
    );
  }

  /** The bytes that a key sends in the current modes. Empty when it sends none. */
  encodeKey(name: string, action: "press" | "repeat" | "release" = "press"): Uint8Array {
    if (!Object.hasOwn(KEY_ACTIONS, action)) {
      throw wrongArgument("A key action", '"press", "repeat" or "release"', action);
    }
    return this.#encodeKey(this.#keyboard.input(name), KEY_ACTIONS[action]);
  }

  /** @internal The bytes for a key that goes down and stays there, or that comes up again. */
  moveKey(name: string, down: boolean): Uint8Array {
    return this.#encodeKey(...this.#keyboard.move(name, down));
  }

  /** Empty when the program has not asked for this kind of event. */
  encodeMouse(action: MouseAction): Uint8Array {
    const input = mouseInput(action);
    checkWholeNumber("row", action.row, 0, this.rows - 1);
    checkWholeNumber("column", action.column, 0, this.columns - 1);
    return this.#native.encodeMouse(input);
  }

  /** Bracketed when the program asked for that. Ghostty replaces unsafe controls with spaces. */
  encodePaste(text: string): Uint8Array {
    if (typeof text !== "string") throw wrongArgument("The text to paste", "a string", text);
    const bytes = this.#native.encodePaste(text, this.mode(MODE.bracketedPaste));
    return withNewLines(this.#native, bytes);
  }

  /** Empty when the program has not asked for focus events. */
  encodeFocus(focused: boolean): Uint8Array {
    if (typeof focused !== "boolean") throw wrongArgument("focused", "true or false", focused);
    return this.mode(MODE.focusEvents) ? this.#native.encodeFocus(focused) : new Uint8Array();
  }

  /** Frees the terminal. Closing twice is harmless, and any other use throws. */
  close(): void {
    this.#viewport.invalidate();
    this.#native.free();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal Snapshots for a reader that must not use up another's `null` offset. */
  createSampler(): Sampler {
    return new Sampler(this.#native, this.#viewport, this.#scrollback);
  }

  /** @internal Routes every later write and resize through the tap that `create` makes. */
  tap<T extends Tap>(create: (source: TapSource) => T): T {
    const tap = create(new TapSource(this.#native, this.#viewport, this.#scrollback));
    this.#scrollback.tap = tap;
    return tap;
  }

  /** @internal */
  get capabilities(): Capabilities {
    return this.#capabilities;
  }

  /** @internal How many lines have scrolled off the top of the primary screen. */
  get scrolled(): number {
    return this.#scrollback.scrolled;
  }

  /** @internal For the state that has no public getter. Do not write through it. */
  get native(): NativeTerminal {
    return this.#native;
  }

  #encodeKey(input: KeyInput, action: KeyAction): Uint8Array {
    const bytes = this.#native.encodeKey(input, action, this.#capabilities.kittyKeyboard);
    return withNewLines(this.#native, bytes);
  }

  #bytesOf(data: string | Uint8Array): Buffer {
    if (typeof data === "string") {
      const text = this.#highSurrogate + data;
      const split = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
      this.#highSurrogate = split ? text.slice(-1) : "";
      return Buffer.from(split ? text.slice(0, -1) : text);
    }
    if (!ArrayBuffer.isView(data)) {
      throw new TypeError(`write takes a string or a Uint8Array, not ${describeGiven(data)}`);
    }
    return Buffer.isBuffer(data)
      ? data
      : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  }

  #reply(bytes: Uint8Array): void {
    if (this.#onReply) this.#replies.push(bytes);
  }

  /** The app answers mode 1004 with the focus as it is, and the library leaves that to us. */
  #reportFocus(): void {
    if (!isGhostty(this.#capabilities) || !this.mode(MODE.focusEvents)) return;
    this.#reply(this.#native.encodeFocus(this.focused));
  }

  /** A listener that throws loses no later reply, and one that writes keeps them in order. */
  #deliverReplies(): void {
    if (this.#replies.length === 0 || this.#replying) return;
    this.#replying = true;
    const errors: unknown[] = [];
    for (const reply of this.#replies) {
      try {
        const allowed = restrictReply(this.#capabilities, reply);
        if (allowed) this.#onReply?.(allowed);
      } catch (error) {
        errors.push(error);
      }
    }
    this.#replies = [];
    this.#replying = false;
    if (errors.length > 0) throw errors[0];
  }
}

/** Gives an emulator to some synchronous work, and then closes it. */
export function withEmulator<Result>(
  emulator: Emulator,
  use: (emulator: Emulator) => Result,
): Result {
  try {
    return use(emulator);
  } finally {
    emulator.close();
  }
}
