import { type Emulator, MODE } from "../emulator/index.js";

/** Ghostty shows an update that was left open after this long. */
const UPDATE_TIMEOUT = 1000;
const UPDATE_START = Buffer.from("\x1b[?2026h");

/** Follows synchronized updates (mode 2026) on a recording's clock. */
export class UpdateGate {
  readonly #emulator: Emulator;
  /** When the open update is shown, finished or not. */
  heldUntil: number | null = null;

  constructor(emulator: Emulator) {
    this.#emulator = emulator;
  }

  *pieces(data: Uint8Array): Generator<Buffer> {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
    for (let start = 0; start < bytes.length; ) {
      const next = bytes.indexOf(UPDATE_START, start + 1);
      const end = next < 0 ? bytes.length : next;
      yield bytes.subarray(start, end);
      start = end;
    }
  }

  opensUpdate(piece: Buffer): boolean {
    return piece.subarray(0, UPDATE_START.length).equals(UPDATE_START);
  }

  write(piece: Buffer, time: number): void {
    this.#emulator.write(piece);
    if (this.#emulator.mode(MODE.synchronizedOutput)) this.heldUntil ??= time + UPDATE_TIMEOUT;
    else this.heldUntil = null;
  }
}
