export { type GifOptions, renderGif } from "./gif.js";
export { type HtmlOptions, renderHtml } from "./html.js";
export type { Chapter } from "./player-markers.js";
export { type PngOptions, renderPng } from "./png.js";
export { renderSvg } from "./svg.js";
export { renderText } from "./text.js";
