import { baseColors, resolveColor } from "../model/index.js";
import { commandLine } from "./command-line.js";
import { shellStatus } from "./exit-status.js";
import { playback } from "./playback.js";
import type { Recording } from "./recording.js";
import type { RecordingEvent, RecordingHeader } from "./types.js";

const PIECE_CHARACTERS = 64 * 1024;

function headerFields(header: RecordingHeader, version: 2 | 3): object {
  const {
    columns,
    rows,
    capabilities,
    environment,
    startedAt,
    title,
    idleLimit = Infinity,
  } = header;
  const { foreground, background } = baseColors(header.theme);
  const palette = Array.from({ length: 16 }, (_, index) => resolveColor(index, header.theme));
  const theme = header.theme && { fg: foreground, bg: background, palette: palette.join(":") };
  const type = capabilities?.term ?? environment.TERM;
  return {
    version,
    ...(version === 2
      ? { width: columns, height: rows, theme }
      : { term: { cols: columns, rows, type, version: capabilities?.version, theme } }),
    timestamp: startedAt === undefined ? undefined : Math.floor(startedAt / 1000),
    idle_time_limit: Number.isFinite(idleLimit) ? idleLimit / 1000 : undefined,
    command: commandLine(header) || undefined,
    title,
    env: Object.keys(environment).length > 0 ? environment : undefined,
  };
}

/** A recording as an asciicast, in pieces. */
export function* castLines(
  recording: Recording,
  version: 2 | 3,
  onProgress?: (done: number, total: number) => void,
  idleLimit = recording.header.idleLimit,
): Generator<string> {
  const { start } = recording;
  // One for each stream, since a character may be split between two of its chunks.
  const decoders = {
    output: new TextDecoder("utf-8", { ignoreBOM: true }),
    input: new TextDecoder("utf-8", { ignoreBOM: true }),
  };
  let written = 0;
  const line = (time: number, code: string, data: string): string => {
    // Whole microseconds from the start, so that rounding never adds up over v3's intervals.
    const now = Math.max(written, Math.round((time - start) * 1000));
    const seconds = (version === 2 ? now : now - written) / 1e6;
    written = now;
    return `[${seconds}, "${code}", ${JSON.stringify(data)}]\n`;
  };
  const lineFor = (event: RecordingEvent): string => {
    if (event.type === "resize") return line(event.time, "r", `${event.columns}x${event.rows}`);
    // A cast has one theme, in its header.
    if (event.type === "theme") return "";
    if (event.type === "marker") return line(event.time, "m", event.label);
    if (event.type === "exit") {
      const status = String(shellStatus(event.code, event.signal));
      return version === 2 ? "" : line(event.time, "x", status);
    }
    const text = decoders[event.type].decode(event.data, { stream: true });
    return text && line(event.time, event.type === "output" ? "o" : "i", text);
  };

  let piece = `${JSON.stringify(headerFields({ ...recording.header, idleLimit }, version))}\n`;
  for (const event of playback(recording)) {
    piece += lineFor(event);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
    onProgress?.(event.time - start, recording.source.summary.end - start);
  }
  const unfinished = decoders.output.decode();
  yield piece + (unfinished && line(start, "o", unfinished));
}
