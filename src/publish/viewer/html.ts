import { escapeControls } from "../../model/index.js";
import { browserAsset } from "../../web/browser-assets.js";

/** Text that is already markup. Only this file makes it. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function markupOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === "object") return part.map(markupOf).join("");
  if (part === false || part === undefined) return "";
  return String(part)
    .replace(/\r\n/g, "\n")
    .replace(/[^\n\t]+/g, escapeControls)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value is text, unless it came from `html` itself. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text + markupOf(parts[index])).join(""));
}

const STYLE = html`
:root { color-scheme: light dark; --line: #8884; --shade: #8881; }
body { font: 15px/1.5 system-ui, sans-serif; margin: 0 auto; max-width: 1400px; padding: 1rem 1.5rem; overflow-wrap: break-word; }
h1 { font-size: 1.4rem; margin: .3rem 0 0; }
h2 { font-size: 1.05rem; }
a { color: light-dark(#1558b0, #8ab4f8); }
pre { font: 13px/1.4 ui-monospace, monospace; background: var(--shade); margin: .3rem 0; padding: .5rem .7rem; max-height: 32rem; overflow: auto; white-space: pre-wrap; }
table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid var(--line); padding: .35rem 1rem .35rem 0; text-align: left; }
td:not(:first-child, .error) { white-space: nowrap; }
iframe { border: 1px solid var(--line); box-sizing: border-box; height: clamp(340px, 100dvh - 170px, 900px); width: 100%; }
figure { margin: .6rem 0; }
summary { cursor: pointer; }
dt, .quiet { opacity: .7; }
dd { margin: 0; }
.error { color: light-dark(#b3261e, #f28b82); }
.columns { display: grid; column-gap: 2rem; grid-template: auto 1fr / minmax(0, 3fr) minmax(0, 2fr); align-items: start; }
.timeline { list-style: none; margin: 0; padding: 0; }
.timeline > li { border-left: 3px solid var(--line); margin-bottom: .6rem; padding: .2rem .8rem; }
.timeline > li[aria-current] { border-color: #4c8df6; }
.timeline iframe { height: min(90dvh, 640px); }
.prompt, .note { margin: .3rem 0; white-space: pre-wrap; }
.note { background: #f0c67433; padding: .3rem .7rem; }
aside { grid-area: 1 / 2 / span 2; max-height: 100vh; overflow: auto; position: sticky; top: 0; }
.to-files { display: none; }
@media (max-width: 900px) {
  body { padding: .6rem; }
  .columns { display: block; }
  aside { background: var(--shade); margin-bottom: .6rem; max-height: none; padding: .1rem .8rem .6rem; position: static; }
  .to-files { display: inline; }
  .timeline > li { padding-right: 0; }
  table, tbody, tr { display: block; }
  tr { border-bottom: 1px solid var(--line); padding: .4rem 0; }
  tr:first-child { display: none; }
  td { border: 0; display: inline-block; padding: 0 1rem 0 0; }
  td:first-child, td.error { display: block; }
  td[data-name]:empty { display: none; }
  td[data-name]::before { content: attr(data-name) " "; opacity: .7; }
}
`;

export const viewerScript = (): Markup =>
  new Markup(`<script>${browserAsset("viewer.js").text}</script>`);

export function page(title: string, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title} · ghostspec</title>
<style>${STYLE}</style>
${body}
</html>`.text;
}
