// Whole pixels, so that lines and blocks in neighbouring cells meet exactly.
export const CELL_WIDTH = 9;
export const CELL_HEIGHT = 18;
export const BASELINE = 14;
export const FONT_SIZE = 15;
/** The margin around the grid in a picture. */
export const PADDING = 10;

export const FONT_FAMILY =
  "'DejaVu Sans Mono',Menlo,'Cascadia Mono','Liberation Mono',ui-monospace,monospace";
export const EMOJI_FAMILY = `'Apple Color Emoji','Noto Color Emoji','Segoe UI Emoji',${FONT_FAMILY}`;

/** A browser looks for private-use characters only in the fonts that are named. */
export const ICON_FAMILY =
  "'Symbols Nerd Font Mono','Symbols Nerd Font','JetBrainsMono Nerd Font','FiraCode Nerd Font'," +
  "'Hack Nerd Font','MesloLGS Nerd Font','MesloLGS NF','CaskaydiaCove Nerd Font'," +
  "'DejaVuSansM Nerd Font',PowerlineSymbols,FontAwesome,monospace";

export function pictureSize(columns: number, rows: number): { width: number; height: number } {
  return { width: columns * CELL_WIDTH + 2 * PADDING, height: rows * CELL_HEIGHT + 2 * PADDING };
}
