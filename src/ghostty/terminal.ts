import type { Abi } from "./abi.js";
import { CELL_HEIGHT, CELL_WIDTH, type Effects } from "./effects.js";
import type { Heap } from "./heap.js";
import type { KeyInput, MouseInput } from "./input-encoder.js";
import { Instance } from "./instance.js";
import { RowReader } from "./row-reader.js";
import type { Stage } from "./stage.js";

type ColorName = "COLOR_FOREGROUND" | "COLOR_BACKGROUND" | "COLOR_CURSOR";

const PALETTE_ENTRIES = 256;
const ANSI_MODE = 0x8000;

/** One libghostty-vt terminal. After `free` every member throws, since its handle gets reused. */
export class NativeTerminal {
  #instance: Instance | null;
  #trap: unknown;
  #reader: RowReader | undefined;
  readonly #handle: number;
  readonly #data: Abi["data"];
  #palette: { bytes: Uint8Array; colors: readonly number[] } | undefined;

  constructor(columns: number, rows: number, effects: Effects) {
    const instance = Instance.acquire();
    const { heap } = instance;
    this.#instance = instance;
    this.#data = heap.abi.data;
    this.#handle = heap.create(
      (allocator, out) => heap.exports.ghostty_terminal_new(allocator, out, columns, rows),
      "a terminal",
    );
    instance.effects.connect(this.#handle, effects);
    heap.setString(heap.argument, effects.identity.term, heap.buffer(128), 128);
    this.#set(heap.abi.option.TERMINFO_NAME, heap.argument);
  }

  get closed(): boolean {
    return this.#instance === null;
  }

  /** Writes `data[start..end)`. */
  write(data: Uint8Array, start: number, end: number): void {
    const { heap, stage } = this.#live();
    const pointer = stage.pointerTo(data, start, end);
    try {
      heap.exports.ghostty_terminal_vt_write(this.#handle, pointer, end - start);
    } catch (trap) {
      this.#abandon(trap);
    }
    this.#throwDeferred();
  }

  /** Writes a query between two sequences, and keeps the reply from the program. */
  ask(query: Uint8Array): string {
    const { effects } = this.#live();
    const { target } = effects;
    let answer = "";
    const reply = (bytes: Uint8Array) => (answer += String.fromCharCode(...bytes));
    effects.target = target && { ...target, reply };
    try {
      this.write(query, 0, query.length);
    } finally {
      effects.target = target;
    }
    return answer;
  }

  resize(columns: number, rows: number): void {
    const { heap } = this.#live();
    let result = 0;
    try {
      result = heap.exports.ghostty_terminal_resize(
        this.#handle,
        columns,
        rows,
        CELL_WIDTH,
        CELL_HEIGHT,
      );
    } catch (trap) {
      this.#abandon(trap);
    }
    heap.check(result, `resize to ${columns}x${rows}`);
    this.#throwDeferred();
  }

  get stage(): Stage {
    return this.#live().stage;
  }

  get reader(): RowReader {
    const instance = this.#live();
    this.#reader ??= new RowReader(instance, this.#handle);
    return this.#reader;
  }

  get columns(): number {
    return this.#number(this.#data.COLS);
  }

  get rows(): number {
    return this.#number(this.#data.ROWS);
  }

  get cursorColumn(): number {
    return this.#number(this.#data.CURSOR_X);
  }

  get cursorRow(): number {
    return this.#number(this.#data.CURSOR_Y);
  }

  get cursorVisible(): boolean {
    return this.#number(this.#data.CURSOR_VISIBLE) !== 0;
  }

  /** The next character will start a new row. */
  get pendingWrap(): boolean {
    return this.#number(this.#data.CURSOR_PENDING_WRAP) !== 0;
  }

  get alternate(): boolean {
    return this.#number(this.#data.ACTIVE_SCREEN) === this.#live().heap.abi.screen.ALTERNATE;
  }

  /** The rows above the active screen that Ghostty holds now. */
  get historyRows(): number {
    return this.#number(this.#data.SCROLLBACK_ROWS);
  }

  get kittyFlags(): number {
    return this.#number(this.#data.KITTY_KEYBOARD_FLAGS);
  }

  /** False in the middle of an escape sequence or a UTF-8 character. */
  get atGround(): boolean {
    return this.#number(this.#data.VT_GROUND) !== 0;
  }

  get processingFailed(): boolean {
    return this.#number(this.#data.VT_PROCESSING_ERROR) !== 0;
  }

  get title(): string {
    const heap = this.#get(this.#data.TITLE);
    return heap.string(heap.out);
  }

  get workingDirectory(): string {
    const heap = this.#get(this.#data.PWD);
    return heap.string(heap.out);
  }

  /** Whether a DEC private or ANSI mode is set. An unknown mode is not. */
  mode(mode: number, ansi = false): boolean {
    const heap = this.#modeConfig(mode | (ansi ? ANSI_MODE : 0), false);
    heap.exports.ghostty_terminal_get(this.#handle, this.#data.MODE, heap.argument);
    return heap.bytes[heap.argument + heap.abi.modeConfig.value] !== 0;
  }

  knowsMode(mode: number, ansi: boolean): boolean {
    if (mode >= ANSI_MODE) return false;
    const heap = this.#modeConfig(mode | (ansi ? ANSI_MODE : 0), false);
    const result = heap.exports.ghostty_terminal_get(this.#handle, this.#data.MODE, heap.argument);
    return result === heap.abi.result.SUCCESS;
  }

  /** Sets a DEC private mode now (`MODE`), or now and after each full reset (`MODE_DEFAULT`). */
  setMode(option: "MODE" | "MODE_DEFAULT", mode: number, value: boolean): void {
    const heap = this.#modeConfig(mode, value);
    this.#set(heap.abi.option[option], heap.argument);
  }

  /** As 0xrrggbb, with whatever the program changed, or `null` if nobody has set it. */
  color(name: ColorName): number | null {
    const { heap } = this.#live();
    const result = heap.exports.ghostty_terminal_get(this.#handle, this.#data[name], heap.out);
    return result === heap.abi.result.SUCCESS ? heap.rgb(heap.out) : null;
  }

  /** Sets the default, or unsets it with `null`. A colour that the program set stays. */
  setColor(name: ColorName, rgb: number | null): void {
    const { heap } = this.#live();
    heap.setRgb(heap.argument, rgb ?? 0);
    this.#set(heap.abi.option[name], rgb === null ? 0 : heap.argument);
  }

  /** Whether the program has changed that colour, or an entry of the palette, from its default. */
  isRecolored(name: ColorName | "COLOR_PALETTE"): boolean {
    const { heap } = this.#live();
    const length = (name === "COLOR_PALETTE" ? PALETTE_ENTRIES : 1) * heap.abi.rgb.sizeOf;
    const [now, usual] = [this.#data[name], this.#data[`${name}_DEFAULT`]].map((data) =>
      heap.exports.ghostty_terminal_get(this.#handle, data, heap.out) === heap.abi.result.SUCCESS
        ? heap.bytes.toString("latin1", heap.out, heap.out + length)
        : null,
    );
    return now !== usual;
  }

  /** Makes the default cursor blink, now and whenever a program goes back to it. */
  blinkByDefault(): void {
    const { heap } = this.#live();
    heap.bytes[heap.argument] = 1;
    this.#set(heap.abi.option.DEFAULT_CURSOR_BLINK, heap.argument);
  }

  /** The same array until an entry changes. */
  get palette(): readonly number[] {
    const heap = this.#get(this.#data.COLOR_PALETTE);
    const stride = heap.abi.rgb.sizeOf;
    const length = PALETTE_ENTRIES * stride;
    if (
      !this.#palette ||
      heap.bytes.compare(this.#palette.bytes, 0, length, heap.out, heap.out + length)
    ) {
      const colors: number[] = [];
      for (let at = heap.out; at < heap.out + length; at += stride) colors.push(heap.rgb(at));
      this.#palette = { bytes: heap.copy(heap.out, length), colors };
    }
    return this.#palette.colors;
  }

  setPalette(colors: readonly number[]): void {
    const { heap } = this.#live();
    for (const [index, rgb] of colors.entries()) {
      heap.setRgb(heap.argument + index * heap.abi.rgb.sizeOf, rgb);
    }
    this.#set(heap.abi.option.COLOR_PALETTE, heap.argument);
  }

  /** Lowering a limit prunes whole pages at once. `null` lifts it. */
  limitScrollback(
    limit: "SCROLLBACK_MAX_BYTES" | "SCROLLBACK_MAX_LINES",
    value: number | null,
  ): void {
    const { heap } = this.#live();
    heap.setU32(heap.argument, value ?? 0);
    this.#set(heap.abi.option[limit], value === null ? 0 : heap.argument);
  }

  encodeKey(input: KeyInput, action: "PRESS" | "RELEASE" | "REPEAT", kitty: boolean): Uint8Array {
    return this.#live().input.key(this.#handle, input, action, kitty);
  }

  encodeMouse(input: MouseInput): Uint8Array {
    return this.#live().input.mouse(this.#handle, input, this.columns, this.rows);
  }

  encodeFocus(gained: boolean): Uint8Array {
    return this.#live().input.focus(gained);
  }

  encodeColorScheme(dark: boolean): Uint8Array {
    return this.#live().input.colorScheme(dark);
  }

  encodePaste(text: string, bracketed: boolean): Uint8Array {
    return this.#live().input.paste(text, bracketed);
  }

  free(): void {
    const instance = this.#instance;
    if (!instance) return;
    this.#instance = null;
    this.#reader?.points.free();
    this.#reader?.free();
    instance.heap.exports.ghostty_terminal_free(this.#handle);
    instance.release();
  }

  /** Throws once the terminal is freed or has trapped. */
  assertOpen(): void {
    this.#live();
  }

  #live(): Instance {
    if (this.#instance) return this.#instance;
    if (this.#trap === undefined) throw new Error("This terminal is closed");
    throw new Error("This terminal stopped: Ghostty trapped on its input", { cause: this.#trap });
  }

  /** After a trap the instance's memory cannot be trusted, so it is dropped, not freed. */
  #abandon(trap: unknown): void {
    this.#instance = null;
    this.#trap = trap;
    this.#live();
  }

  #throwDeferred(): void {
    const { effects } = this.#live();
    const { failure } = effects;
    effects.failure = undefined;
    if (failure !== undefined) throw failure;
  }

  #modeConfig(mode: number, value: boolean): Heap {
    const { heap } = this.#live();
    heap.view.setUint16(heap.argument + heap.abi.modeConfig.mode, mode, true);
    heap.bytes[heap.argument + heap.abi.modeConfig.value] = Number(value);
    return heap;
  }

  #get(data: number): Heap {
    const { heap } = this.#live();
    heap.setU32(heap.out, 0);
    heap.check(
      heap.exports.ghostty_terminal_get(this.#handle, data, heap.out),
      "read the terminal",
    );
    return heap;
  }

  /** Any integer of up to 32 bits: the rest of the little-endian word stays zero. */
  #number(data: number): number {
    const heap = this.#get(data);
    return heap.u32(heap.out);
  }

  #set(option: number, value: number): void {
    const { heap } = this.#live();
    heap.check(heap.exports.ghostty_terminal_set(this.#handle, option, value), "set an option");
  }
}
