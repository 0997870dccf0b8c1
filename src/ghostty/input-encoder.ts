import { CELL_HEIGHT, CELL_WIDTH } from "./effects.js";
import type { Heap } from "./heap.js";

/** The bits of GhosttyMods. They are macros, which the type manifest does not list. */
export const MODIFIER = { shift: 1, ctrl: 2, alt: 4, super: 8, capsLock: 16, numLock: 32 } as const;

export interface KeyInput {
  /** A member of GhosttyKey. */
  key: string;
  modifiers: number;
  /** The modifiers that went into making `text`. */
  consumed: number;
  text: string;
  /** The code point that the key makes with no modifier, or 0. */
  unshifted: number;
}

export interface MouseInput {
  action: "PRESS" | "RELEASE" | "MOTION";
  button: keyof Heap["abi"]["mouseButton"] | null;
  modifiers: number;
  row: number;
  column: number;
}

/** More than any key, mouse or focus report needs beyond its own text. */
const REPORT_BYTES = 128;

/** Ghostty's encoders. Each call first takes the modes from the terminal. */
export class InputEncoder {
  readonly #heap: Heap;
  readonly #keyEncoder: number;
  readonly #keyEvent: number;
  readonly #mouseEncoder: number;
  readonly #mouseEvent: number;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.#keyEncoder = heap.create(heap.exports.ghostty_key_encoder_new, "a key encoder");
    this.#keyEvent = heap.create(heap.exports.ghostty_key_event_new, "a key event");
    this.#mouseEncoder = heap.create(heap.exports.ghostty_mouse_encoder_new, "a mouse encoder");
    this.#mouseEvent = heap.create(heap.exports.ghostty_mouse_event_new, "a mouse event");
  }

  key(
    terminal: number,
    input: KeyInput,
    action: "PRESS" | "RELEASE" | "REPEAT",
    kitty: boolean,
  ): Uint8Array {
    const heap = this.#heap;
    const { exports, abi } = heap;
    const event = this.#keyEvent;
    exports.ghostty_key_encoder_setopt_from_terminal(this.#keyEncoder, terminal);
    if (!kitty) {
      heap.setU32(heap.argument, 0);
      exports.ghostty_key_encoder_setopt(
        this.#keyEncoder,
        abi.keyOption.KITTY_FLAGS,
        heap.argument,
      );
    }
    const length = Buffer.byteLength(input.text);
    // The Kitty protocol can spell each byte of the text as a decimal number.
    const capacity = REPORT_BYTES + 4 * length;
    const text = heap.buffer(length + capacity);
    heap.bytes.write(input.text, text, length);
    exports.ghostty_key_event_set_action(event, abi.keyAction[action]);
    exports.ghostty_key_event_set_key(event, abi.types.member("Key", input.key));
    exports.ghostty_key_event_set_mods(event, input.modifiers);
    exports.ghostty_key_event_set_consumed_mods(event, input.consumed);
    exports.ghostty_key_event_set_utf8(event, text, length);
    exports.ghostty_key_event_set_unshifted_codepoint(event, input.unshifted);
    const out = text + length;
    return this.#encoded(
      exports.ghostty_key_encoder_encode(this.#keyEncoder, event, out, capacity, heap.out),
      out,
    );
  }

  mouse(terminal: number, input: MouseInput, columns: number, rows: number): Uint8Array {
    const heap = this.#heap;
    const { exports, abi, argument } = heap;
    const encoder = this.#mouseEncoder;
    const event = this.#mouseEvent;
    exports.ghostty_mouse_encoder_setopt_from_terminal(encoder, terminal);
    heap.sized(argument, abi.mouseSize);
    heap.setU32(argument + abi.mouseSize.screen_width, columns * CELL_WIDTH);
    heap.setU32(argument + abi.mouseSize.screen_height, rows * CELL_HEIGHT);
    heap.setU32(argument + abi.mouseSize.cell_width, CELL_WIDTH);
    heap.setU32(argument + abi.mouseSize.cell_height, CELL_HEIGHT);
    exports.ghostty_mouse_encoder_setopt(encoder, abi.mouseOption.SIZE, argument);
    heap.setU32(argument, input.button !== null && input.action !== "RELEASE" ? 1 : 0);
    exports.ghostty_mouse_encoder_setopt(encoder, abi.mouseOption.ANY_BUTTON_PRESSED, argument);

    exports.ghostty_mouse_event_set_action(event, abi.mouseAction[input.action]);
    if (input.button === null) exports.ghostty_mouse_event_clear_button(event);
    else exports.ghostty_mouse_event_set_button(event, abi.mouseButton[input.button]);
    exports.ghostty_mouse_event_set_mods(event, input.modifiers);
    heap.view.setFloat32(argument + abi.mousePosition.x, (input.column + 0.5) * CELL_WIDTH, true);
    heap.view.setFloat32(argument + abi.mousePosition.y, (input.row + 0.5) * CELL_HEIGHT, true);
    exports.ghostty_mouse_event_set_position(event, argument);
    const out = heap.buffer(REPORT_BYTES);
    return this.#encoded(
      exports.ghostty_mouse_encoder_encode(encoder, event, out, REPORT_BYTES, heap.out),
      out,
    );
  }

  focus(gained: boolean): Uint8Array {
    const { exports, abi } = this.#heap;
    return this.#report(exports.ghostty_focus_encode, gained ? abi.focus.GAINED : abi.focus.LOST);
  }

  colorScheme(dark: boolean): Uint8Array {
    const { exports, abi } = this.#heap;
    const scheme = dark ? abi.colorScheme.DARK : abi.colorScheme.LIGHT;
    return this.#report(exports.ghostty_color_scheme_report_encode, scheme);
  }

  paste(text: string, bracketed: boolean): Uint8Array {
    const heap = this.#heap;
    const length = Buffer.byteLength(text);
    const capacity = length + REPORT_BYTES;
    const data = heap.buffer(length + capacity);
    heap.bytes.write(text, data, length);
    const out = data + length;
    return this.#encoded(
      heap.exports.ghostty_paste_encode(data, length, Number(bracketed), out, capacity, heap.out),
      out,
    );
  }

  #report(encode: (...args: number[]) => number, value: number): Uint8Array {
    const out = this.#heap.buffer(REPORT_BYTES);
    return this.#encoded(encode(value, out, REPORT_BYTES, this.#heap.out), out);
  }

  #encoded(result: number, out: number): Uint8Array {
    this.#heap.check(result, "encode the input");
    return this.#heap.copy(out, this.#heap.u32(this.#heap.out));
  }
}
