import {
  type Glyph,
  glyphsOf,
  type Line,
  lineFromGlyphs,
  type RunStyle,
  runsOf,
  styleOf,
} from "../model/index.js";
import { fittedMarker } from "./marker.js";

const NOTHING = { cells: 0, reason: "", style: null as RunStyle | null };

function legible(style: RunStyle | null): RunStyle | null {
  const { link, h, ...rest } = style ?? {};
  return Object.keys(rest).some((key) => key !== "t") ? rest : null;
}

export function linksOf({ content, detail }: Line): string[] {
  if (typeof content === "string" && !detail?.tail) return [];
  return [...runsOf(content), ...(detail?.tail ?? [])].flatMap((run) => styleOf(run)?.link ?? []);
}

/**
 * The line with a marker in the cells of each offset that has a reason, or the same line if nothing
 * changes. Without a `style`, a marker looks as the text under it did.
 */
export function maskLine(
  line: Line,
  reasonAt: ((offset: number) => string | undefined) | undefined,
  maskLink: (link: string) => string,
  style?: RunStyle,
): Line {
  const links = new Map(linksOf(line).map((link) => [link, maskLink(link)]));
  let touched = [...links].some(([link, masked]) => link !== masked);
  if (!reasonAt && !touched) return line;

  const glyphs: Glyph[] = [];
  let covered = NOTHING;
  const closeMarker = (): void => {
    for (const text of fittedMarker(covered.reason, covered.cells)) {
      glyphs.push({ text, wide: false, style: style ?? covered.style });
    }
    covered = NOTHING;
  };
  let offset = 0;
  for (const glyph of glyphsOf(line)) {
    let reason: string | undefined;
    for (const end = offset + glyph.text.length; offset < end; offset++) {
      reason ??= reasonAt?.(offset);
    }
    if (reason) {
      covered = {
        cells: covered.cells + (glyph.wide ? 2 : 1),
        reason,
        style: legible(glyph.style),
      };
      touched = true;
      continue;
    }
    if (covered.cells > 0) closeMarker();
    const link = links.get(glyph.style?.link ?? "");
    glyphs.push(link ? { ...glyph, style: { ...glyph.style, link } } : glyph);
  }
  closeMarker();
  return touched ? lineFromGlyphs(glyphs, line.detail) : line;
}
