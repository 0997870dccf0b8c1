import { appendFunctions, type HostFunction } from "./function-table.js";
import type { Heap } from "./heap.js";

/** The size of a cell in pixels, as programs that ask are told. */
export const CELL_WIDTH = 10;
export const CELL_HEIGHT = 20;

export interface ClipboardWrite {
  location: "clipboard" | "selection" | "primary";
  text: string;
}

/** A desktop notification, from OSC 9 or OSC 777. The first has no title. */
export interface DesktopNotification {
  title: string;
  body: string;
}

/** What a program reported with OSC 9;4. */
export interface Progress {
  state: "normal" | "error" | "indeterminate" | "paused";
  /** 0 to 100, or `null` when the report had none. */
  percent: number | null;
}

/** How the terminal describes itself to a program that asks. */
export interface Identity {
  term: string;
  version: string;
  primaryAttributes: readonly number[];
  secondaryAttributes: readonly number[];
}

/** Called in the middle of a write, so none may write to the terminal or run a user's code. */
export interface Effects {
  identity: Identity;
  reply(bytes: Uint8Array): void;
  bell(): void;
  clipboardWrite(write: ClipboardWrite): void;
  notify(notification: DesktopNotification): void;
  /** `null` removes the progress bar. */
  progress(progress: Progress | null): void;
  size(): { columns: number; rows: number };
  isDark(): boolean;
}

const STRING_BYTES = 256;

type Handler = (effects: Effects, first: number, second: number) => void;

/** The callbacks of one instance, passed on to whichever terminal lives in it now. */
export class EffectRelay {
  target: Effects | null = null;
  /** Thrown inside a callback, an error would drop the rest of the write. It waits here. */
  failure: unknown;
  readonly #heap: Heap;
  readonly #storage: number;
  readonly #pointers: [option: number, pointer: number][];

  constructor(heap: Heap) {
    this.#heap = heap;
    this.#storage = heap.allocate(STRING_BYTES);
    const { option, colorScheme } = heap.abi;
    const callbacks: [number, HostFunction][] = [
      [
        option.WRITE_PTY,
        this.#host(4, false, (to, data, length) => to.reply(heap.copy(data, length))),
      ],
      [option.BELL, this.#host(2, false, (to) => to.bell())],
      [option.CLIPBOARD_WRITE, this.#host(3, false, (to, write) => this.#clipboard(to, write))],
      [option.DESKTOP_NOTIFICATION, this.#host(3, false, (to, at) => this.#notify(to, at))],
      [option.PROGRESS_REPORT, this.#host(3, false, (to, at) => this.#progress(to, at))],
      [option.SIZE, this.#host(3, true, (to, out) => this.#size(to, out))],
      [option.DEVICE_ATTRIBUTES, this.#host(3, true, (to, out) => this.#attributes(to, out))],
      [
        option.COLOR_SCHEME,
        this.#host(3, true, (to, out) =>
          heap.setU32(out, to.isDark() ? colorScheme.DARK : colorScheme.LIGHT),
        ),
      ],
      // A struct is returned through a pointer that comes before the other arguments.
      [option.XTVERSION, { parameters: 3, returns: false, call: (out = 0) => this.#version(out) }],
    ];
    const first = appendFunctions(
      heap.exports.__indirect_function_table,
      callbacks.map(([, host]) => host),
    );
    this.#pointers = callbacks.map(([name], index) => [name, first + index]);
  }

  connect(terminal: number, target: Effects): void {
    this.target = target;
    for (const [option, pointer] of this.#pointers) {
      this.#heap.exports.ghostty_terminal_set(terminal, option, pointer);
    }
  }

  #host(parameters: number, returns: boolean, handler: Handler): HostFunction {
    const call = (_terminal = 0, _userdata = 0, first = 0, second = 0): number => {
      try {
        if (this.target) handler(this.target, first >>> 0, second >>> 0);
        return 1;
      } catch (error) {
        this.failure ??= error;
        return 0;
      }
    };
    return { parameters, returns, call };
  }

  #version(out: number): undefined {
    this.#heap.setString(out, this.target?.identity.version ?? "", this.#storage, STRING_BYTES);
  }

  #size(effects: Effects, out: number): void {
    const { columns, rows } = effects.size();
    const { view, abi } = this.#heap;
    view.setUint16(out + abi.sizeReport.rows, rows, true);
    view.setUint16(out + abi.sizeReport.columns, columns, true);
    view.setUint32(out + abi.sizeReport.cell_width, CELL_WIDTH, true);
    view.setUint32(out + abi.sizeReport.cell_height, CELL_HEIGHT, true);
  }

  #attributes({ identity }: Effects, out: number): void {
    const { view, bytes, abi } = this.#heap;
    bytes.fill(0, out, out + abi.attributes.sizeOf);
    const primary = out + abi.attributes.primary;
    const [level = 0, ...features] = identity.primaryAttributes;
    view.setUint16(primary + abi.primary.conformance_level, level, true);
    for (const [index, feature] of features.entries()) {
      view.setUint16(primary + abi.primary.features + 2 * index, feature, true);
    }
    view.setUint32(primary + abi.primary.num_features, features.length, true);
    const secondary = out + abi.attributes.secondary;
    const [type = 0, firmware = 0, cartridge = 0] = identity.secondaryAttributes;
    view.setUint16(secondary + abi.secondary.device_type, type, true);
    view.setUint16(secondary + abi.secondary.firmware_version, firmware, true);
    view.setUint16(secondary + abi.secondary.rom_cartridge, cartridge, true);
  }

  #notify(effects: Effects, at: number): void {
    const heap = this.#heap;
    const { title, body } = heap.abi.notification;
    effects.notify({ title: heap.string(at + title), body: heap.string(at + body) });
  }

  #progress(effects: Effects, at: number): void {
    const heap = this.#heap;
    const { progress, progressState } = heap.abi;
    const states: Record<number, Progress["state"]> = {
      [progressState.SET]: "normal",
      [progressState.ERROR]: "error",
      [progressState.INDETERMINATE]: "indeterminate",
      [progressState.PAUSE]: "paused",
    };
    const state = states[heap.u32(at + progress.state)];
    const percent = heap.view.getInt8(at + progress.progress);
    effects.progress(state ? { state, percent: percent < 0 ? null : percent } : null);
  }

  #clipboard(effects: Effects, write: number): void {
    const heap = this.#heap;
    const { clipboardWrite, clipboardContent, clipboardLocation, clipboardReply } = heap.abi;
    const contents = Array.from(
      { length: heap.u32(write + clipboardWrite.contents_len) },
      (_, index) => heap.u32(write + clipboardWrite.contents) + index * clipboardContent.sizeOf,
    );
    const plain = contents.find((at) =>
      heap.string(at + clipboardContent.mime).startsWith("text/"),
    );
    const location = heap.u32(write + clipboardWrite.location);
    const selection = location === clipboardLocation.SELECTION ? "selection" : "primary";
    effects.clipboardWrite({
      location: location === clipboardLocation.STANDARD ? "clipboard" : selection,
      text: plain === undefined ? "" : heap.string(plain + clipboardContent.data),
    });
    const reply = heap.sized(this.#storage, clipboardReply);
    heap.setU32(reply + clipboardReply.result, heap.abi.clipboardResult.SUCCESS);
    heap.exports.__indirect_function_table.get(heap.u32(write + clipboardWrite.reply))(
      write,
      reply,
    );
  }
}
