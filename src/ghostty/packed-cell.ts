import type { Bits, TypeManifest } from "./type-manifest.js";

/** A field of a 64-bit cell that was read as two 32-bit words, which avoids a BigInt per cell. */
export function cellField(low: number, high: number, { shift, mask }: Bits): number {
  if (shift >= 32) return (high >>> (shift - 32)) & mask;
  return (shift === 0 ? low : (low >>> shift) | (high << (32 - shift))) & mask;
}

/** Where the code point is in a cell's low word, and the bits that only an unusual cell has set. */
export interface PlainCell extends Bits {
  unusualLow: number;
  unusualHigh: number;
}

/** `null` for a build in which a narrow character cannot be told by its zero bits. */
export function plainCellLayout(types: TypeManifest): PlainCell | null {
  const { shift, mask } = types.cellBits("content", "CODEPOINT", "codepoint");
  if (types.member("CellContentTag", "CODEPOINT") || types.member("CellWide", "NARROW"))
    return null;
  if (mask * 2 ** shift >= 2 ** 32) return null;
  let unusual = 0n;
  for (const field of [types.cellBits("content_tag"), types.cellBits("wide")]) {
    unusual |= BigInt(field.mask) << BigInt(field.shift);
  }
  const word = (bits: bigint): number => Number(bits & 0xffffffffn) | 0;
  return { shift, mask, unusualLow: word(unusual), unusualHigh: word(unusual >> 32n) };
}
