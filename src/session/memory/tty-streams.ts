import { clearLine, clearScreenDown, cursorTo, moveCursor } from "node:readline";
import { Readable, Writable } from "node:stream";
import type { Direction } from "node:tty";

/** The terminal that the streams belong to. */
export interface TtyDevice {
  /** Live: it follows each resize. */
  readonly size: { readonly columns: number; readonly rows: number };
  colorDepth(): number;
  write(bytes: Buffer): void;
  rawModeEntered(): void;
  listenerThrew(error: unknown): void;
}

type Callback = () => void;

function guard(device: TtyDevice, emit: () => boolean): boolean {
  try {
    return emit();
  } catch (error) {
    device.listenerThrew(error);
    return true;
  }
}

export class TtyInput extends Readable {
  readonly isTTY = true;
  isRaw = false;
  readonly #device: TtyDevice;

  constructor(device: TtyDevice) {
    super();
    this.#device = device;
  }

  setRawMode(raw: boolean): this {
    this.isRaw = Boolean(raw);
    if (raw) this.#device.rawModeEntered();
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  /**
   * Node's readline holds a lone escape for half a second, in case it starts a sequence. This ends
   * that wait as its timer would, so the key arrives at once and never merges with the next.
   */
  releaseEscape(): void {
    const key = Object.getOwnPropertySymbols(this).find(
      (symbol) => symbol.description === "escape-decoder",
    );
    const decoder = key && (Reflect.get(this, key) as Generator<void, void, string>);
    decoder?.next("");
  }

  override _read(): void {}

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    return guard(this.#device, () => super.emit(event, ...args));
  }
}

export class TtyOutput extends Writable {
  readonly isTTY = true;
  columns: number;
  rows: number;
  readonly #device: TtyDevice;

  constructor(device: TtyDevice) {
    super({ autoDestroy: false, highWaterMark: Number.MAX_SAFE_INTEGER });
    this.#device = device;
    this.columns = device.size.columns;
    this.rows = device.size.rows;
  }

  resized(): void {
    this.columns = this.#device.size.columns;
    this.rows = this.#device.size.rows;
    guard(this.#device, () => this.emit("resize"));
  }

  getWindowSize(): [number, number] {
    return [this.columns, this.rows];
  }

  getColorDepth(): number {
    return this.#device.colorDepth();
  }

  hasColors(count?: number | object): boolean {
    return (typeof count === "number" ? count : 16) <= 2 ** this.#device.colorDepth();
  }

  cursorTo(x: number, y?: number, callback?: Callback): boolean {
    return cursorTo(this, x, y, callback);
  }

  moveCursor(dx: number, dy: number, callback?: Callback): boolean {
    return moveCursor(this, dx, dy, callback);
  }

  clearLine(direction: Direction, callback?: Callback): boolean {
    return clearLine(this, direction, callback);
  }

  clearScreenDown(callback?: Callback): boolean {
    return clearScreenDown(this, callback);
  }

  override _write(chunk: Buffer, _encoding: string, done: Callback): void {
    this.#device.write(chunk);
    done();
  }

  /** As with `process.stdout`, a pipe that ends does not end the terminal. */
  override end(...args: unknown[]): this {
    const [chunk, encoding] = args.filter((argument) => typeof argument !== "function");
    if (chunk !== undefined && chunk !== null) this.write(chunk, encoding as BufferEncoding);
    const callback = args.find((argument) => typeof argument === "function");
    if (callback) this.once("finish", callback as Callback);
    process.nextTick(() => this.emit("finish"));
    return this;
  }

  override destroy(): this {
    return this;
  }
}
