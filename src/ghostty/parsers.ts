import type { Heap } from "./heap.js";
import { Instance } from "./instance.js";

const BEL = 0x07;

function parse<Value>(
  text: string,
  call: (heap: Heap, start: number, length: number) => number,
  read: (heap: Heap) => Value,
): Value | null {
  const instance = Instance.acquire();
  const { heap } = instance;
  const start = heap.buffer(Buffer.byteLength(text));
  const result = call(heap, start, heap.bytes.write(text, start));
  const value = result === heap.abi.result.SUCCESS ? read(heap) : null;
  instance.release();
  return value;
}

/** A colour as Ghostty's configuration spells it, X11 names included, as 0xrrggbb. */
export function parseColor(text: string): number | null {
  return parse(
    text,
    (heap, start, length) => heap.exports.ghostty_color_parse(start, length, heap.out),
    (heap) => heap.rgb(heap.out),
  );
}

/** The value of a `palette` setting, such as `5=#b294bb`. */
export function parsePaletteEntry(text: string): { index: number; rgb: number } | null {
  return parse(
    text,
    ({ exports, argument, out }, start, length) =>
      exports.ghostty_color_parse_palette_entry(start, length, argument, out),
    (heap) => ({ index: heap.bytes[heap.argument] as number, rgb: heap.rgb(heap.out) }),
  );
}

/** Whether Ghostty makes a command of what stands between `ESC ]` and the terminator. */
export function knowsOsc(body: string): boolean {
  const instance = Instance.acquire();
  const { heap } = instance;
  const { exports } = heap;
  const parser = heap.create(exports.ghostty_osc_new, "an OSC parser");
  for (const byte of Buffer.from(body, "latin1")) exports.ghostty_osc_next(parser, byte);
  const type = exports.ghostty_osc_command_type(exports.ghostty_osc_end(parser, BEL));
  exports.ghostty_osc_free(parser);
  instance.release();
  return type !== heap.abi.types.member("OscCommandType", "INVALID");
}
