import headless, { type Terminal } from "@xterm/headless";

export function openXterm(scrollback = 1000): Terminal {
  return new headless.Terminal({
    cols: 80,
    rows: 24,
    scrollback,
    allowProposedApi: true,
    logLevel: "off",
  });
}

/** Through the public API, which parses in a later task. */
export function writeXterm(terminal: Terminal, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => terminal.write(data, resolve));
}

export function xtermText({ buffer, rows }: Terminal): string {
  const { active } = buffer;
  const line = (row: number): string =>
    active
      .getLine(active.baseY + row)
      ?.translateToString(true)
      .trimEnd() ?? "";
  return Array.from({ length: rows }, (_, row) => line(row)).join("\n");
}

interface Run {
  t: string;
  fg?: number;
  bg?: number;
  b?: true;
}

/** Scrollback and screen as runs, reading colours and bold only. */
export function xtermRuns({ buffer, cols }: Terminal): Run[][] {
  const { active } = buffer;
  const cell = active.getNullCell();
  return Array.from({ length: active.length }, (_, index) => {
    const line = active.getLine(index);
    const runs: Run[] = [];
    for (let column = 0; column < cols && line?.getCell(column, cell)?.getChars(); column++) {
      const fg = cell.isFgDefault() ? undefined : cell.getFgColor();
      const bg = cell.isBgDefault() ? undefined : cell.getBgColor();
      const b = cell.isBold() ? true : undefined;
      const last = runs.at(-1);
      if (last && last.fg === fg && last.bg === bg && last.b === b) last.t += cell.getChars();
      else runs.push({ t: cell.getChars(), fg, bg, b });
    }
    return runs;
  });
}
