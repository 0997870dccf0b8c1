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

export function linksOf({ content, detail }: Line): string[] {
  if (typeof content === "string" && !detail?.tail) return [];
  return [...runsOf(content), ...(detail?.tail ?? [])].flatMap((run) => styleOf(run)?.link ?? []);
}

/**
 * The line with a marker in the cells of each offset that has a reason, or the same line if nothing
 * changes. Markers get `style`, since the secret's own could hide them or carry a link.
 */
export function maskLine(
  line: Line,
  reasonAt: ((offset: number) => string | undefined) | undefined,
  maskLink: (link: string) => string,
  style: RunStyle | null,
): Line {
  const links = new Map(linksOf(line).map((link) => [link, maskLink(link)]));
  let touched = [...links].some(([link, masked]) => link !== masked);
  if (!reasonAt && !touched) return line;

  const glyphs: Glyph[] = [];
  let covered = { cells: 0, reason: "" };
  const closeMarker = (): void => {
    for (const text of fittedMarker(covered.reason, covered.cells)) {
      glyphs.push({ text, wide: false, style });
    }
    covered = { cells: 0, reason: "" };
  };
  let offset = 0;
  for (const glyph of glyphsOf(line)) {
    let reason: string | undefined;
    for (const end = offset + glyph.text.length; offset < end; offset++) {
      reason ??= reasonAt?.(offset);
    }
    if (reason) {
      covered = { cells: covered.cells + (glyph.wide ? 2 : 1), reason };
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
