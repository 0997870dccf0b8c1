export { type AnimatedSvgOptions, renderAnimatedSvg } from "./animated-svg.js";
export { type GifOptions, renderGif } from "./gif.js";
export { type HtmlOptions, renderHtml } from "./html.js";
export type { Chapter } from "./player-markers.js";
export { type PngOptions, renderPng } from "./png.js";
export { renderSvg, type SvgOptions } from "./svg.js";
export { renderText } from "./text.js";
export { renderVideo, type VideoOptions } from "./video.js";
