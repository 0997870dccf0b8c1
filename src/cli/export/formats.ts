import type { Content } from "../../files/atomic-write.js";
import type { Snapshot } from "../../model/index.js";
import type { Recording } from "../../recording/index.js";

/** The flags that a renderer takes under the same names. Only those that were given are here. */
export interface Flags {
  castVersion?: number;
  scale?: number;
  /** Milliseconds. */
  idleLimit?: number;
  theme?: string;
  font?: string;
  window?: true;
  title?: string;
  keys?: true;
}

interface Context {
  /** The timestamp that `--at` gave. */
  at?: number;
  /** Reports how far the work has got. */
  onProgress(done: number, total?: number): void;
  onWarning(message: string): void;
}

export interface ExportFormat {
  /** The options that apply to it. Any other is refused. */
  takes: readonly string[];
  /** The file, whole or in pieces. It imports what it needs when it is called. */
  render(
    recording: Recording,
    flags: Flags,
    context: Context,
  ): Promise<Content | Iterable<Content>>;
  /** What it is with `--animate`. */
  animated?: ExportFormat;
}

const renderers = () => import("../../render/index.js");

const LOOK = ["theme", "font", "window", "title"];
const MOTION = ["idleLimit", "keys"];

/** The screen that `--at` names, or else the last frame. */
function stillOf(recording: Recording, at: number | undefined): Snapshot {
  const snapshot =
    at === undefined
      ? (recording.at(Infinity) ?? recording.screenAt(Infinity))
      : recording.screenAt(at);
  if (snapshot) return snapshot;
  const first = recording.source.summary.firstFrame;
  const reason = first === null ? "frames to show" : `frame at ${at}: its first is at ${first}`;
  throw new Error(`${recording.path} has no ${reason}`);
}

/** A snapshot alone cannot say which of its colours the program set, and its recording can. */
async function themedStill(recording: Recording, at?: number, theme?: string): Promise<Snapshot> {
  const still = stillOf(recording, at);
  if (theme === undefined) return still;
  const [{ recolor }, { resolveTheme }] = await Promise.all([
    import("../../render/recolor.js"),
    import("../../theme/index.js"),
  ]);
  return { ...still, colors: recolor(still.colors, recording.header.theme, resolveTheme(theme)) };
}

const video = (format: "mp4" | "webm"): ExportFormat => ({
  takes: [...LOOK, ...MOTION, "scale"],
  render: async (recording, flags, { onProgress, onWarning }) =>
    (await renderers()).renderVideo(recording, { ...flags, format, onProgress, onWarning }),
});

/** By the extension of the output. */
export const EXPORT_FORMATS: Record<string, ExportFormat> = {
  svg: {
    takes: [...LOOK, "at"],
    render: async (recording, { theme, ...flags }, { at }) =>
      (await renderers()).renderSvg(await themedStill(recording, at, theme), flags),
    animated: {
      takes: [...LOOK, ...MOTION],
      render: async (recording, flags, { onProgress }) =>
        (await renderers()).renderAnimatedSvg(recording, { ...flags, onProgress }),
    },
  },
  png: {
    takes: [...LOOK, "at", "scale"],
    render: async (recording, { theme, ...flags }, { at, onWarning }) =>
      (await renderers()).renderPng(await themedStill(recording, at, theme), {
        ...flags,
        onWarning,
      }),
  },
  txt: {
    takes: ["at"],
    render: async (recording, _, { at }) => (await renderers()).renderText(stillOf(recording, at)),
  },
  gif: {
    takes: [...LOOK, ...MOTION, "scale"],
    render: async (recording, flags, { onProgress, onWarning }) =>
      (await renderers()).renderGif(recording, { ...flags, onProgress, onWarning }),
  },
  mp4: video("mp4"),
  webm: video("webm"),
  html: {
    takes: ["title", "theme", "idleLimit"],
    render: async (recording, flags, { onProgress }) =>
      (await renderers()).renderHtml(recording, { ...flags, onProgress }),
  },
  cast: {
    takes: ["castVersion", "idleLimit"],
    async render(recording, { castVersion, idleLimit }, { onProgress }) {
      const { castLines } = await import("../../recording/cast-writer.js");
      return castLines(recording, castVersion === 2 ? 2 : 3, onProgress, idleLimit);
    },
  },
};
