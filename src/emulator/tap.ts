/** Stands between an emulator and Ghostty, and passes on all that it is given. */
export interface Tap {
  /** Gets `data[start..end)`. History is not pruned unasked, so its growth counts scrolls. */
  write(data: Buffer, start: number, end: number): void;
  resize(columns: number, rows: number): void;
}
