import type { Sheet } from "../model/diff/difference.js";
import type { Line, LineDetail } from "../model/line.js";
import { type Run, type RunStyle, runsOf, runText } from "../model/rich-text.js";
import type { Step } from "../trace/stored-step.js";
import type { Frame, Stage, Timeline } from "./timeline.js";

/** A stored screen, and the one that did not match it. */
export interface Comparison {
  expected: Sheet;
  actual: Sheet;
}

/** Lines that went by between a frame and the one before it. */
export interface ScrolledPast {
  frame: number;
  lines: string[];
}

export interface PlayerMarker {
  time: number;
  label: string;
  note?: string;
  step?: Step;
  comparison?: Comparison;
}

/** Everything that a player shows. */
export interface Show {
  title: string;
  timeline: Timeline;
  markers: PlayerMarker[];
  /** What is wrong with the recording, or missing from it. */
  notices: string[];
  /** The timestamp that became time 0. */
  origin: number;
  /** The longest pause to play, if there is a limit. */
  idleLimit?: number;
  scrolled?: ScrolledPast[];
}

/** A `Show` as JSON that compresses well. */
export interface PackedShow extends Omit<Show, "timeline"> {
  stages: Stage[];
  styles: RunStyle[];
  /** The text of every line's first run, then of every second run: alike in a table or a log. */
  texts: string[][];
  /** For each line, the style of each of its runs. */
  looks: number[][];
  details: (LineDetail | null)[];
  /** Microseconds since the last frame, stage, cursor row and column, then the rows. */
  frames: number[][];
}

export const DATA_ID = "recording";
/** The message that stays if the player's script never arrives. */
export const CUT_SHORT_ID = "cut-short";

/** In place of a row's line: the one that the row had in the frame before. */
const UNCHANGED = -1;
/** In place of a row's line: the next one that no frame has used yet. */
const FIRST_USE = -2;
/** In place of the cursor's row. */
const HIDDEN = -1;
const UNSTYLED = -1;

type PackedLines = Pick<PackedShow, "styles" | "texts" | "looks" | "details">;

function packLines(lines: readonly Line[]): PackedLines {
  const styles: RunStyle[] = [];
  const ids = new Map<string, number>();
  const styleId = (run: Run): number => {
    if (typeof run === "string") return UNSTYLED;
    const { t, ...style } = run;
    const key = JSON.stringify(style);
    if (!ids.has(key)) ids.set(key, styles.push(style) - 1);
    return ids.get(key) ?? UNSTYLED;
  };
  const texts: string[][] = [];
  const looks = lines.map(({ content }) =>
    runsOf(content).map((run, place) => {
      texts[place] ??= [];
      texts[place].push(runText(run));
      return styleId(run);
    }),
  );
  return { styles, texts, looks, details: lines.map(({ detail }) => detail) };
}

function unpackLines({ styles, texts, looks, details }: PackedLines): Line[] {
  const readers = texts.map((list) => list.values());
  return looks.map((ids, line) => {
    const runs = ids.map((id, place): Run => {
      const t = readers[place]?.next().value ?? "";
      return id === UNSTYLED ? t : { t, ...styles[id] };
    });
    const [first = ""] = runs;
    const content = runs.length <= 1 && typeof first === "string" ? first : runs;
    return { content, detail: details[line] ?? null };
  });
}

export function packShow({ timeline, ...rest }: Show): PackedShow {
  const stages = new Map<Stage, number>();
  let unused = 0;
  const frames = timeline.frames.map(({ time, stage, cursor, rows }, index) => {
    const previous = timeline.frames[index - 1];
    if (!stages.has(stage)) stages.set(stage, stages.size);
    const packedRows = rows.map((id, row) => {
      if (id !== unused) return id === previous?.rows[row] ? UNCHANGED : id;
      unused++;
      return FIRST_USE;
    });
    const gap = Math.round(time * 1000) - Math.round((previous?.time ?? 0) * 1000);
    return [gap, stages.get(stage) ?? 0, cursor?.row ?? HIDDEN, cursor?.column ?? 0, ...packedRows];
  });
  return { ...rest, stages: [...stages.keys()], ...packLines(timeline.lines), frames };
}

export function unpackShow(packed: PackedShow): Show {
  const { title, markers, notices, origin, idleLimit, scrolled, stages } = packed;
  const frames: Frame[] = [];
  let [microseconds, unused] = [0, 0];
  for (const [gap = 0, stage = 0, row = HIDDEN, column = 0, ...rows] of packed.frames) {
    const previous = frames.at(-1)?.rows ?? [];
    microseconds += gap;
    frames.push({
      time: microseconds / 1000,
      stage: stages[stage] as Stage,
      cursor: row === HIDDEN ? null : { row, column },
      rows: rows.map((id, index) =>
        id === FIRST_USE ? unused++ : id === UNCHANGED ? (previous[index] ?? 0) : id,
      ),
    });
  }
  const timeline = { frames, lines: unpackLines(packed) };
  return { title, markers, notices, origin, idleLimit, scrolled, timeline };
}
