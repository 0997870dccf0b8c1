import { checkOptions, PICTURE, type PictureOptions } from "./options.js";
import type { Still } from "./still.js";
import { stillPicture } from "./still-picture.js";
import { SvgDocument } from "./svg-document.js";

export type SvgOptions = PictureOptions;

/** A standalone SVG document. Its text stays text, in the viewer's monospaced font. */
export function renderSvg(still: Still, options: SvgOptions = {}): string {
  // `snapshots.map(renderSvg)` passes an index and the list, and has always worked.
  // biome-ignore lint/complexity/noArguments: the third argument must not be in the signature
  if (Array.isArray(arguments[2])) return renderSvg(still);
  checkOptions("renderSvg", options, PICTURE);
  const { surround, title, markup } = stillPicture("renderSvg", still, options);
  const svg = new SvgDocument(options.font);
  return svg.wrap(surround, title, markup(svg.textOf));
}
