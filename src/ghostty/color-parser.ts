import type { Heap } from "./heap.js";
import { Instance } from "./instance.js";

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
