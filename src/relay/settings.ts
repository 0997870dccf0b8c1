import {
  checkOptionNames,
  checkWholeNumber,
  MAX_COLUMNS,
  MAX_ROWS,
  MAX_SCROLLBACK,
  MIN_COLUMNS,
  MIN_ROWS,
} from "../model/index.js";

export interface TerminalSettings {
  /** The size when there is no terminal to take it from: 80 by 24. */
  cols?: number;
  rows?: number;
  /** The lines that scenes can see above the screen. The default is 500. */
  scrollback?: number;
  /** The pause in the output after which a snapshot is taken. The default is 100. */
  debounceMs?: number;
  /** The longest wait for such a pause. The default is 300. */
  maxIntervalMs?: number;
}

type Range = [preset: number, min: number, max: number];

const RANGES: Record<keyof TerminalSettings, Range> = {
  cols: [80, MIN_COLUMNS, MAX_COLUMNS],
  rows: [24, MIN_ROWS, MAX_ROWS],
  scrollback: [500, 0, MAX_SCROLLBACK],
  debounceMs: [100, 0, 60_000],
  maxIntervalMs: [300, 1, 60_000],
};

/** Checks the settings, and fills in the defaults. */
export function completeSettings(given: TerminalSettings): Required<TerminalSettings> {
  checkOptionNames("terminal", given, Object.keys(RANGES));
  const entries = Object.entries(RANGES).map(([name, [preset, min, max]]) => {
    const value = given[name as keyof TerminalSettings] ?? preset;
    checkWholeNumber(name, value, min, max);
    return [name, value];
  });
  return Object.fromEntries(entries);
}
