// Fonts small enough to write here, from the OpenType specification.

const words = (...values) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** A TrueType font that draws each of these characters as one filled rectangle, `height` tall. */
export function blockFont({ family, characters, height = 700, bold = false }) {
  const codes = Array.from(characters, (text) => text.codePointAt(0)).sort((a, b) => a - b);
  const name = Buffer.from(family, "utf16le").swap16();
  const box = [0, 0, 600, height];
  const glyph = Buffer.concat([
    words(1, ...box, 3, 0),
    Buffer.from([1, 1, 1, 1]),
    words(0, 0, 600, 0, 0, height, 0, -height),
  ]);
  const tables = {
    "OS/2": Buffer.concat([words(1, 600, bold ? 700 : 400, 5)], 86),
    cmap: Buffer.concat([
      words(0, 1, 3, 10, 0, 12, 12, 0),
      longs(16 + 12 * codes.length, 0, codes.length, ...codes.flatMap((code) => [code, code, 1])),
    ]),
    glyf: glyph,
    head: Buffer.concat([
      longs(0x10000, 0x10000, 0, 0x5f0f3cf5),
      words(0, 1000, ...Array(8).fill(0), ...box, Number(bold), 8, 2, 0, 0),
    ]),
    hhea: words(1, 0, 800, -200, 0, 600, 0, 0, 600, 1, ...Array(7).fill(0), 2),
    hmtx: words(600, 0, 600, 0),
    loca: words(0, 0, glyph.length / 2),
    maxp: words(1, 0, 2, 4, 1, 0, 0, 1, ...Array(8).fill(0)),
    name: Buffer.concat([words(0, 1, 18, 3, 1, 0x409, 1, name.length, 0), name]),
    post: Buffer.concat([longs(0x30000)], 32),
  };
  const entries = Object.entries(tables);
  const padded = (table) => Buffer.concat([table], 4 * Math.ceil(table.length / 4));
  let offset = 12 + 16 * entries.length;
  const directory = entries.flatMap(([tag, table]) => {
    const entry = [Buffer.from(tag), longs(0, offset, table.length)];
    offset += padded(table).length;
    return entry;
  });
  const header = words(1, 0, entries.length, 128, 3, 0);
  return Buffer.concat([header, ...directory, ...Object.values(tables).map(padded)]);
}
