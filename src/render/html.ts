import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { ThemeSource } from "../theme/index.js";
import { type Film, isRecording, readFilm } from "./film.js";
import { escapeMarkup } from "./markup.js";
import { checkOptions } from "./options.js";
import { DATA_ID, packShow } from "./player/data.js";
import { type Chapter, playerMarkers } from "./player-markers.js";

export interface HtmlOptions {
  /** The default is the recording's title, its command or its file name. */
  title?: string;
  /** Shown together with the recording's own markers. */
  chapters?: readonly Chapter[];
  /** Stands in for the terminal's own theme. */
  theme?: ThemeSource;
  /** Playing skips what is left of a pause after this many milliseconds. */
  idleLimit?: number;
  /** @internal */
  onProgress?: (done: number, total: number) => void;
}

let assets: { script: string; style: string } | undefined;

function playerAssets(): { script: string; style: string } {
  const read = (name: string): string =>
    readFileSync(new URL(`../../dist/player/${name}`, import.meta.url), "utf8");
  assets ??= { script: read("player.js"), style: read("player.css") };
  return assets;
}

/** The content security policy of every player: its own script and style, and no request. */
export function playerPolicy(): string {
  const hash = (text: string): string =>
    `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const { script, style } = playerAssets();
  return (
    `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; ` +
    "img-src data:; base-uri 'none'; form-action 'none'"
  );
}

function defaultTitle(film: Film): string {
  if (!isRecording(film)) return "Terminal";
  return film.header.title || film.header.command.join(" ") || basename(film.path);
}

/** A player: one HTML file that needs nothing else. */
export function renderHtml(film: Film, options: HtmlOptions = {}): string {
  checkOptions("renderHtml", options, {
    title: "string",
    chapters: "other",
    theme: "other",
    idleLimit: "number",
    onProgress: "function",
  });
  const { timeline, origin, idleLimit } = readFilm("renderHtml", film, options);
  const recording = isRecording(film) ? film : null;
  const { title = defaultTitle(film), chapters = [] } = options;
  const markers = playerMarkers(recording?.markers() ?? [], chapters, origin, timeline.frames);
  const notices = (recording?.warnings ?? []).map((warning) =>
    // The page is for sharing, and a path can name its owner.
    recording ? warning.replaceAll(recording.path, () => basename(recording.path)) : warning,
  );
  const show = {
    title,
    timeline,
    markers,
    notices,
    idleLimit: Number.isFinite(idleLimit) ? idleLimit : undefined,
  };
  // As Base64, nothing that a terminal showed can be read as markup.
  const data = gzipSync(JSON.stringify(packShow(show)), {
    level: 7,
  });
  const { script, style } = playerAssets();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${playerPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This terminal recording needs JavaScript to play.</noscript>
<script type="application/gzip" id="${DATA_ID}">${data.toString("base64")}</script>
<script>${script}</script>
</body>
</html>
`;
}
