import type { Bits } from "./type-manifest.js";

/** A field of a 64-bit cell that was read as two 32-bit words, which avoids a BigInt per cell. */
export function cellField(low: number, high: number, { shift, mask }: Bits): number {
  if (shift >= 32) return (high >>> (shift - 32)) & mask;
  return (shift === 0 ? low : (low >>> shift) | (high << (32 - shift))) & mask;
}

/** The bits that some fields take up in each word of a cell. */
export function wordMasks(...fields: Bits[]): { low: number; high: number } {
  let bits = 0n;
  for (const { shift, mask } of fields) bits |= BigInt(mask) << BigInt(shift);
  return { low: Number(BigInt.asIntN(32, bits)), high: Number(BigInt.asIntN(32, bits >> 32n)) };
}
