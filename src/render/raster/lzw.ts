// GIF's compression (GIF89a, appendix F). It is most of an export's time, so the dictionary is a
// flat table: libraries that keep it in an object take several times as long.

const MAX_CODES = 4096;
const MAX_BLOCK = 255;

/** By a code and the index that follows it: the code of both, or 0. All zeros between calls. */
const dictionary = new Uint16Array(MAX_CODES << 8);
/** By code: its place in the dictionary. */
const places = new Uint32Array(MAX_CODES);

function compress(indexes: Uint8Array, depth: number): Uint8Array {
  // A code has at most 12 bits, and stands for at least one pixel.
  const output = new Uint8Array(2 * indexes.length + 8);
  const clear = 1 << depth;
  const first = clear + 2;
  let [length, pending, pendingBits, width, next] = [0, 0, 0, depth + 1, first];
  const write = (code: number): void => {
    pending |= code << pendingBits;
    for (pendingBits += width; pendingBits >= 8; pendingBits -= 8) {
      output[length++] = pending;
      pending >>= 8;
    }
    if (next >= 1 << width && next < MAX_CODES) width++;
  };
  const forget = (): void => {
    for (let code = first; code < next; code++) dictionary[places[code] as number] = 0;
    [width, next] = [depth + 1, first];
  };
  write(clear);
  let prefix = indexes[0] as number;
  for (let at = 1; at < indexes.length; at++) {
    const index = indexes[at] as number;
    const place = (index << 12) | prefix;
    const known = dictionary[place] as number;
    if (known !== 0) {
      prefix = known;
      continue;
    }
    write(prefix);
    prefix = index;
    if (next < MAX_CODES) {
      places[next] = place;
      dictionary[place] = next++;
    } else {
      write(clear);
      forget();
    }
  }
  write(prefix);
  write(clear + 1);
  if (pendingBits > 0) output[length++] = pending;
  forget();
  return output.subarray(0, length);
}

/** A frame's image data, from palette indexes of at most `bits` bits. */
export function imageData(indexes: Uint8Array, bits: number): Uint8Array {
  const depth = Math.max(2, bits);
  const codes = compress(indexes, depth);
  const data = new Uint8Array(codes.length + Math.ceil(codes.length / MAX_BLOCK) + 2);
  data[0] = depth;
  for (let from = 0, at = 1; from < codes.length; from += MAX_BLOCK, at += MAX_BLOCK + 1) {
    const block = codes.subarray(from, from + MAX_BLOCK);
    data[at] = block.length;
    data.set(block, at + 1);
  }
  return data;
}
