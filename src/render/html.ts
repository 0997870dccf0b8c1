import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { ThemeSource } from "../theme/index.js";
import { browserAsset, policyFor } from "../web/browser-assets.js";
import { type Film, isRecording, readFilm } from "./film.js";
import { escapeMarkup } from "./markup.js";
import { checkOptions } from "./options.js";
import { CUT_SHORT_ID, DATA_ID, packShow } from "./player-data.js";
import { type Chapter, playerMarkers } from "./player-markers.js";
import { scrolledPast } from "./scrolled-past.js";

export interface HtmlOptions {
  /** The default is the recording's title, its command or its file name. */
  title?: string;
  /** Shown together with the recording's own markers. */
  chapters?: readonly Chapter[];
  /** Stands in for the terminal's own theme. */
  theme?: ThemeSource;
  /** Plays longer pauses in this many milliseconds. The default is the recording's own limit. */
  idleLimit?: number;
  /** @internal */
  onProgress?: (done: number, total: number) => void;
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
  const { timeline, origin, idleLimit: limit } = readFilm("renderHtml", film, options);
  const idleLimit = Number.isFinite(limit) ? limit : undefined;
  const recording = isRecording(film) ? film : null;
  const { title = defaultTitle(film), chapters = [] } = options;
  const markers = playerMarkers(recording?.markers() ?? [], chapters, origin, timeline.frames);
  const notices = (recording?.warnings ?? []).map((warning) =>
    // The page is for sharing, and a path can name its owner.
    recording ? warning.replaceAll(recording.path, () => basename(recording.path)) : warning,
  );
  // Any other player is for sharing, and holds only what its viewer can see.
  const isTrace = recording && markers.some(({ step }) => step);
  const scrolled = isTrace ? scrolledPast(recording.screens()) : undefined;
  const show = packShow({ title, timeline, markers, notices, origin, idleLimit, scrolled });
  // As Base64, nothing that a terminal showed can be read as markup.
  const data = gzipSync(JSON.stringify(show), { level: 7 });
  // The message comes before all that is long, so that it survives a cut anywhere in that.
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor("player")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="data:,">
</head>
<body>
<p class="notice" id="${CUT_SHORT_ID}" role="alert">This recording cannot be played: the file was cut short or is still loading, or JavaScript is off.</p>
<style>${browserAsset("player.css").text}</style>
<script type="application/gzip" id="${DATA_ID}">${data.toString("base64")}</script>
<script>${browserAsset("player.js").text}</script>
</body>
</html>
`;
}
