import { Color } from "./color.js";
import type { RunStyle } from "./rich-text.js";

const FLAG_CODES = { b: 1, d: 2, i: 3, k: 5, v: 7, h: 8, s: 9, o: 53 } as const;

function colorCodes(color: number | string, base: 38 | 48 | 58): string {
  if (typeof color === "string") {
    const { r, g, b } = Color.parse(color);
    return `${base};2;${r};${g};${b}`;
  }
  if (base === 58 || color > 15) return `${base};5;${color}`;
  return String(color < 8 ? base - 8 + color : base + 44 + color);
}

/** The sequences that set exactly this style, whatever came before. Links are not styles. */
export function sgrFor(style: RunStyle | null): string {
  if (!style) return "\x1b[0m";
  let codes = "0";
  for (const [flag, code] of Object.entries(FLAG_CODES)) {
    if (style[flag as keyof typeof FLAG_CODES]) codes += `;${code}`;
  }
  if (style.fg !== undefined) codes += `;${colorCodes(style.fg, 38)}`;
  if (style.bg !== undefined) codes += `;${colorCodes(style.bg, 48)}`;
  // Sent apart, since terminals limit the parameters of one sequence.
  const underline = style.u ? `\x1b[4${style.us ? `:${style.us}` : ""}m` : "";
  const underlineColor = style.uc === undefined ? "" : `\x1b[${colorCodes(style.uc, 58)}m`;
  return `\x1b[${codes}m${underline}${underlineColor}`;
}
