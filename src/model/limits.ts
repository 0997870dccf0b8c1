import { wrongArgument } from "./arguments.js";

// One column destroys wide characters, and the largest 16-bit size takes gigabytes.
export const MIN_COLUMNS = 2;
export const MAX_COLUMNS = 1000;
export const MIN_ROWS = 1;
export const MAX_ROWS = 500;
export const MAX_SCROLLBACK = 100_000;

export function checkWholeNumber(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const wanted = `a whole number from ${min} to ${max}`;
  if (typeof value !== "number") throw wrongArgument(name, wanted, value);
  throw new RangeError(`${name} must be ${wanted}, not ${value}`);
}

export function checkSize(columns: number, rows: number): void {
  checkWholeNumber("columns", columns, MIN_COLUMNS, MAX_COLUMNS);
  checkWholeNumber("rows", rows, MIN_ROWS, MAX_ROWS);
}
