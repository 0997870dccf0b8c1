// Nearly all output is text and three sequences. These pass over them faster than the scanner's
// states would, and with the same outcome.

const BRACKET = 0x5b;
const ZERO = 0x30;
const COLON = 0x3a;
const SEMICOLON = 0x3b;
const STYLE = 0x6d;
const POSITION = 0x48;
const ERASE = 0x4b;
/** Too short to hold more parameters than Ghostty accepts. */
const SHORT_SEQUENCE = 24;

/** The first byte from `start` that is ESC or below, or else `end`. */
export function endOfText(data: DataView, start: number, end: number): number {
  let at = start;
  for (; at + 4 <= end; at += 4) {
    // Taking 0x1c from each byte sets the clear top bit of any that is smaller.
    const word = data.getInt32(at, true);
    if (((word - 0x1c1c1c1c) & ~word & 0x80808080) !== 0) break;
  }
  while (at < end && data.getUint8(at) > 0x1b) at++;
  return at;
}

/** The last byte of a whole, plain SGR, CUP or EL whose ESC is at `at`, or else `at`. */
export function endOfPlainCsi(data: DataView, at: number, end: number): number {
  if (at + 2 >= end || data.getUint8(at + 1) !== BRACKET) return at;
  let colons = false;
  for (let next = at + 2; next < end; next++) {
    const byte = data.getUint8(next);
    if (byte === COLON) colons = true;
    if (byte >= ZERO && byte <= SEMICOLON) continue;
    if (byte === STYLE) return next;
    const plain = !colons && next - at <= SHORT_SEQUENCE;
    return plain && (byte === POSITION || byte === ERASE) ? next : at;
  }
  return at;
}
