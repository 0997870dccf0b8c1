import { escapeControls, quote, Screen } from "../../model/index.js";
import { commandLine } from "../../recording/command-line.js";
import type { Recording } from "../../recording/index.js";
import {
  type FrameDiff,
  type FramePlace,
  type ListEntry,
  placeOf,
} from "../../recording/queries.js";
import { formatSeconds } from "../../recording/time.js";
import type { Marker, Shown } from "../../recording/types.js";
import { formatDiff } from "../format-diff.js";

/** A screen between frames has no number. */
const numberOf = (index: number | null): string => (index === null ? "-" : `#${index}`);

/** The parts of what `dump` prints, for a person. Both forms of a time can be given to `--at`. */
export class DumpText {
  readonly #recording: Recording;
  readonly #color: boolean;

  constructor(recording: Recording, color: boolean) {
    this.#recording = recording;
    this.#color = color;
  }

  stats(markers: Marker[]): string {
    const { header, source, path, start } = this.#recording;
    const { frames, events, outputBytes, firstFrame, lastFrame, end } = source.summary;
    const kind = header.redacted ? ", redacted" : header.framesOnly ? ", frames only" : "";
    const rows: [string, string | undefined][] = [
      ["File", path],
      ["Format", `${header.format} v${header.version}${kind}`],
      ["Command", commandLine(header)],
      ["Title", header.title],
      ["Size", `${header.columns}x${header.rows}`],
      ["Ghostty", header.engine],
      ["Started", new Date(header.startedAt ?? Number.NaN).toJSON()],
      ["Duration", formatSeconds(end - start)],
      ["Idle", header.idleLimit ? `at most ${formatSeconds(header.idleLimit)}` : ""],
      ["Frames", frames > 0 ? `${frames}, from ${firstFrame} to ${lastFrame}` : "0"],
      ["Events", events > 0 ? `${events}, with ${outputBytes} bytes of output` : ""],
      ...markers.map(({ time, label }): [string, string] => {
        return ["Marker", `${this.#time(time)} ${quote(label)}`];
      }),
    ];
    return rows
      .flatMap(([name, value]) => (value ? `${`${name}:`.padEnd(10)}${escapeControls(value)}` : []))
      .join("\n");
  }

  listEntry(entry: ListEntry): string {
    const { frames, lastFrame } = this.#recording.source.summary;
    const { index, timestamp, cols, rows, alternate, changed, preview, matches } = entry;
    const heading = [
      numberOf(index).padEnd(String(frames).length + 1),
      this.#time(timestamp).padEnd(this.#time(lastFrame ?? 0).length),
      `${cols}x${rows}${alternate ? " alt" : "    "}`,
      `${changed} changed`.padStart(10),
    ].join("  ");
    if (!matches) return preview ? `${heading}  │${escapeControls(preview)}` : heading;
    const found = matches.map(({ line, text }) => {
      return `${String(line).padStart(6)} │${escapeControls(text)}`;
    });
    return [heading, ...found].join("\n");
  }

  diff(diff: FrameDiff, context: number): string {
    return `${this.#place(diff.from)} → ${this.#place(diff.to)}\n${formatDiff(diff.difference, this.#color, context)}`;
  }

  screen(shown: Shown): string {
    const { snapshot } = shown;
    const place = this.#place(placeOf(shown));
    const screen = Screen.from(snapshot).inspect({ color: this.#color });
    return `${place}${snapshot.alternate ? ", alternate screen" : ""}\n${screen}`;
  }

  #place({ index, timestamp }: FramePlace): string {
    return `${index === null ? "screen" : numberOf(index)} at ${this.#time(timestamp)}`;
  }

  #time(timestamp: number): string {
    return `${timestamp} (${formatSeconds(timestamp - this.#recording.start)})`;
  }
}
