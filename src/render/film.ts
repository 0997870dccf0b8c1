import type { Grid, Line, Snapshot } from "../model/index.js";
import type { Recording } from "../recording/index.js";
import { MIN_IDLE_LIMIT } from "../recording/time.js";
import { resolveTheme, type ThemeSource } from "../theme/index.js";
import { recolor } from "./recolor.js";
import { isStill, type Still, stillGrid, titleOf } from "./still.js";
import type { Stage, Timeline } from "./timeline.js";

/** Whatever can be played: a recording, snapshots in order of time, or a single still. */
export type Film = Recording | Iterable<Snapshot> | Still;

// A browser must hold all of it as one string, and then as objects.
const MAX_CHARACTERS = 200_000_000;
const CHARACTERS_PER_ROW = 8;

export function isRecording(film: unknown): film is Recording {
  return typeof film === "object" && film !== null && "snapshots" in film && "header" in film;
}

class TimelineBuilder {
  readonly timeline: Timeline = { frames: [], lines: [] };
  readonly #lineIds = new Map<string, number>();
  readonly #stages = new Map<string, Stage>();
  #characters = 0;

  add(grid: Grid, time: number, { colors, title }: Pick<Stage, "colors" | "title">): void {
    const { frames } = this.timeline;
    const stage = { columns: grid.columns, rows: grid.rows, colors, title };
    const key = JSON.stringify(stage);
    if (!this.#stages.has(key)) {
      this.#stages.set(key, stage);
      this.#characters += key.length;
    }
    frames.push({
      time: Math.max(time, frames.at(-1)?.time ?? 0),
      stage: this.#stages.get(key) ?? stage,
      cursor: grid.cursorVisible ? grid.cursor : null,
      rows: grid.texts.map((_, row) => this.#idOf(grid.line(row))),
    });
    this.#characters += grid.rows * CHARACTERS_PER_ROW;
    if (this.#characters > MAX_CHARACTERS) {
      throw new RangeError(
        `The recording is too long to play: its screens pass the limit of ` +
          `${MAX_CHARACTERS / 1e6} MB at frame ${frames.length}`,
      );
    }
  }

  #idOf(line: Line): number {
    const key = JSON.stringify(line);
    let id = this.#lineIds.get(key);
    if (id === undefined) {
      id = this.timeline.lines.push(line) - 1;
      this.#lineIds.set(key, id);
      this.#characters += key.length;
    }
    return id;
  }
}

function stillsOf(caller: string, film: Film): Iterable<Still> {
  if (isStill(film)) return [film];
  if (isRecording(film)) return film.screens();
  if (typeof film === "object" && film !== null && Symbol.iterator in film) return film;
  throw new TypeError(`${caller} takes a recording, a list of snapshots, a screen or a snapshot`);
}

export interface FilmOptions {
  theme?: ThemeSource;
  idleLimit?: number;
  /** Is told how many milliseconds of a recording have been read, and of how many. */
  onProgress?: (done: number, total: number) => void;
}

export interface ReadFilm {
  timeline: Timeline;
  /** The timestamp that became time 0. */
  origin: number;
  /** The time at which the recording ends, which may be after its last screen. */
  end: number;
  /** The longest pause to play. Infinity if there is no limit. */
  idleLimit: number;
}

function idleLimitOf(film: Film, given: number | undefined): number {
  const own = isRecording(film) ? film.header.idleLimit : undefined;
  if (given === undefined) return Math.max(MIN_IDLE_LIMIT, own ?? Infinity);
  if (given >= MIN_IDLE_LIMIT) return given;
  throw new RangeError(`idleLimit must be at least ${MIN_IDLE_LIMIT} milliseconds, not ${given}`);
}

export function readFilm(caller: string, film: Film, options: FilmOptions = {}): ReadFilm {
  const idleLimit = idleLimitOf(film, options.idleLimit);
  const theme = options.theme === undefined ? null : resolveTheme(options.theme);
  const recording = isRecording(film) ? film : null;
  const end = recording ? recording.source.summary.end - recording.start : 0;
  const builder = new TimelineBuilder();
  const { frames } = builder.timeline;
  let origin = recording?.start;
  for (const still of stillsOf(caller, film)) {
    const grid = stillGrid(caller, still);
    const timestamp = "timestamp" in still ? still.timestamp : 0;
    if (!Number.isFinite(timestamp)) {
      throw new TypeError(`Snapshot ${frames.length} has timestamp ${timestamp}`);
    }
    origin ??= timestamp;
    const own = grid.colors;
    const colors = theme ? recolor(own, recording ? recording.header.theme : own, theme) : own;
    builder.add(grid, timestamp - origin, {
      colors,
      title: titleOf(still),
    });
    options.onProgress?.(Math.min(timestamp - origin, end), end);
  }
  if (frames.length === 0)
    throw new Error(`${recording?.path ?? "The list"} has no frames to show`);
  return { timeline: builder.timeline, origin: origin ?? 0, end, idleLimit };
}
