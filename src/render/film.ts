import type { Grid, Line, Snapshot } from "../model/index.js";
import type { Recording } from "../recording/index.js";
import { isStill, type Still, stillGrid, titleOf } from "./source.js";
import type { Stage, Timeline } from "./timeline.js";

/** Whatever can be played: a recording, snapshots in order of time, or a single still. */
export type Film = Recording | Iterable<Snapshot> | Still;

// A browser must hold all of it as one string, and then as objects.
const MAX_CHARACTERS = 200_000_000;
const CHARACTERS_PER_ROW = 8;

export function isRecording(film: Film): film is Recording {
  return typeof film === "object" && film !== null && "snapshots" in film;
}

class TimelineBuilder {
  readonly timeline: Timeline = { frames: [], lines: [] };
  readonly #lineIds = new Map<string, number>();
  readonly #stages = new Map<string, Stage>();
  #characters = 0;

  add(grid: Grid, time: number, title: string | undefined): void {
    const { frames } = this.timeline;
    const stage = { columns: grid.columns, rows: grid.rows, colors: grid.colors, title };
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
  if (isRecording(film)) return film.snapshots();
  if (typeof film === "object" && film !== null && Symbol.iterator in film) return film;
  throw new TypeError(`${caller} takes a recording, a list of snapshots, a screen or a snapshot`);
}

/** `origin` is the timestamp that became time 0. */
export function readFilm(caller: string, film: Film): { timeline: Timeline; origin: number } {
  const builder = new TimelineBuilder();
  let origin = isRecording(film) ? film.start : undefined;
  for (const still of stillsOf(caller, film)) {
    const grid = stillGrid(caller, still);
    const timestamp = "timestamp" in still ? still.timestamp : 0;
    if (!Number.isFinite(timestamp)) {
      throw new TypeError(`Snapshot ${builder.timeline.frames.length} has timestamp ${timestamp}`);
    }
    origin ??= timestamp;
    builder.add(grid, timestamp - origin, titleOf(still));
  }
  if (builder.timeline.frames.length === 0) {
    throw new Error(`${isRecording(film) ? film.path : "The list"} has no frames to show`);
  }
  return { timeline: builder.timeline, origin: origin ?? 0 };
}
