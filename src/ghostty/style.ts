import type { Heap } from "./heap.js";

/** Marks a colour as 0xrrggbb. Without it, a colour is a palette index. */
export const RGB_FLAG = 1 << 24;

export interface NativeStyle {
  foreground: number | null;
  background: number | null;
  underlineColor: number | null;
  bold: boolean;
  italic: boolean;
  faint: boolean;
  blink: boolean;
  inverse: boolean;
  invisible: boolean;
  strikethrough: boolean;
  overline: boolean;
  underline: number;
}

function readColor(heap: Heap, pointer: number): number | null {
  const { styleColor, styleColorTag } = heap.abi;
  const tag = heap.u32(pointer + styleColor.tag);
  if (tag === styleColorTag.PALETTE) return heap.bytes[pointer + styleColor.value] as number;
  return tag === styleColorTag.RGB ? RGB_FLAG | heap.rgb(pointer + styleColor.value) : null;
}

/** Reads a GhosttyStyle. */
export function readStyle(heap: Heap, pointer: number): NativeStyle {
  const { bytes } = heap;
  const { style } = heap.abi;
  return {
    foreground: readColor(heap, pointer + style.fg_color),
    background: readColor(heap, pointer + style.bg_color),
    underlineColor: readColor(heap, pointer + style.underline_color),
    bold: bytes[pointer + style.bold] !== 0,
    italic: bytes[pointer + style.italic] !== 0,
    faint: bytes[pointer + style.faint] !== 0,
    blink: bytes[pointer + style.blink] !== 0,
    inverse: bytes[pointer + style.inverse] !== 0,
    invisible: bytes[pointer + style.invisible] !== 0,
    strikethrough: bytes[pointer + style.strikethrough] !== 0,
    overline: bytes[pointer + style.overline] !== 0,
    underline: heap.u32(pointer + style.underline),
  };
}
