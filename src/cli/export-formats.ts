import type { Content } from "../recording/atomic-write.js";
import type { Recording } from "../recording/index.js";

export interface ExportOptions {
  /** The timestamp that `--at` gave. */
  at?: number;
  castVersion?: number;
  /** Reports how far the work has got. */
  onProgress(done: number, total?: number): void;
}

export interface ExportFormat {
  /** The options that apply to it. Any other is refused. */
  takes: readonly string[];
  /** The file, whole or in pieces. It imports what it needs when it is called. */
  render(recording: Recording, options: ExportOptions): Promise<Content | Iterable<Content>>;
}

/** By the extension of the output. */
export const EXPORT_FORMATS: Record<string, ExportFormat> = {
  cast: {
    takes: ["castVersion"],
    async render(recording, { castVersion, onProgress }) {
      const { castLines } = await import("../recording/cast-writer.js");
      return castLines(recording, castVersion === 2 ? 2 : 3, onProgress);
    },
  },
};
