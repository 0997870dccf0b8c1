import type { Content } from "../files/atomic-write.js";
import type { Snapshot } from "../model/index.js";
import type { Recording } from "../recording/index.js";
import { UsageError } from "./errors.js";

interface ExportOptions {
  /** The timestamp that `--at` gave. */
  at?: number;
  castVersion?: number;
  scale?: number;
  /** Milliseconds. */
  idleLimit?: number;
  /** Reports how far the work has got. */
  onProgress(done: number, total?: number): void;
}

export interface ExportFormat {
  /** The options that apply to it. Any other is refused. */
  takes: readonly string[];
  /** The file, whole or in pieces. It imports what it needs when it is called. */
  render(recording: Recording, options: ExportOptions): Promise<Content | Iterable<Content>>;
}

const renderers = () => import("../render/index.js");

/** The frame that `--at` names, or else the last. */
function stillOf(recording: Recording, at = Number.POSITIVE_INFINITY): Snapshot {
  const snapshot = recording.at(at);
  if (snapshot) return snapshot;
  const first = recording.source.summary.firstFrame;
  const reason = first === null ? "frames to show" : `frame at ${at}: its first is at ${first}`;
  throw new Error(`${recording.path} has no ${reason}`);
}

/** By the extension of the output. */
export const EXPORT_FORMATS: Record<string, ExportFormat> = {
  svg: {
    takes: ["at"],
    render: async (recording, { at }) => (await renderers()).renderSvg(stillOf(recording, at)),
  },
  png: {
    takes: ["at", "scale"],
    render: async (recording, { at, scale }) =>
      (await renderers()).renderPng(stillOf(recording, at), { scale }),
  },
  txt: {
    takes: ["at"],
    render: async (recording, { at }) => (await renderers()).renderText(stillOf(recording, at)),
  },
  gif: {
    takes: ["scale", "idleLimit"],
    async render(recording, { scale, idleLimit, onProgress }) {
      const { MIN_IDLE_LIMIT, renderGif } = await import("../render/gif.js");
      if (idleLimit !== undefined && idleLimit < MIN_IDLE_LIMIT) {
        throw new UsageError(
          `--idle-limit must be at least ${MIN_IDLE_LIMIT}ms, not ${idleLimit}ms. For seconds, write 2s`,
        );
      }
      return renderGif(recording, { scale, idleLimit, onProgress });
    },
  },
  html: {
    takes: [],
    render: async (recording) => (await renderers()).renderHtml(recording),
  },
  cast: {
    takes: ["castVersion"],
    async render(recording, { castVersion, onProgress }) {
      const { castLines } = await import("../recording/cast-writer.js");
      return castLines(recording, castVersion === 2 ? 2 : 3, onProgress);
    },
  },
};
