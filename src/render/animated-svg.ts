import { type Animation, planAnimation, type Shot } from "./animation.js";
import type { Film } from "./film.js";
import { CELL_HEIGHT, PADDING } from "./layout/metrics.js";
import { placed, tag } from "./markup.js";
import {
  checkOptions,
  MOTION,
  type MotionOptions,
  PICTURE,
  type PictureOptions,
} from "./options.js";
import { layoutFrameRow, marksMarkup, type TextMarkup } from "./row-markup.js";
import { nameFor, SvgDocument } from "./svg-document.js";

export interface AnimatedSvgOptions extends PictureOptions, MotionOptions {}

/** A browser holds every element for as long as the picture plays. */
const MAX_CHARACTERS = 50_000_000;

/** Something that is written once, and then shown, moved and hidden by CSS. */
interface Part {
  /** Parts with one key look alike. */
  key: string;
  /** The lowest is drawn first. */
  layer: number;
  /** How far down it is moved. */
  y: number;
  draw(): string;
}

/** Where a part is from each time on, or `null` while it is hidden. */
interface Track {
  layer: number;
  markup: string;
  moves: { start: number; y: number | null }[];
}

function* partsOf({ timeline, surround }: Animation, shot: Shot, textOf: TextMarkup) {
  const { frame, keys } = shot;
  const { stage, cursor } = frame;
  const look = JSON.stringify([stage.columns, stage.colors]);
  const part = (layer: number, what: unknown, draw: () => string, y = 0): Part => {
    return { key: `${layer} ${what} ${look}`, layer, y, draw };
  };
  yield part(0, "", () => surround.backdrop(stage.colors));
  yield part(1, surround.titleOf(stage), () => surround.title(stage, textOf));
  yield part(3, JSON.stringify(keys), () => surround.keys(keys, stage.colors, textOf));
  for (const [row, id] of frame.rows.entries()) {
    const draw = (): string => {
      const layout = layoutFrameRow(timeline, frame, row);
      const content = marksMarkup([...layout.backgrounds, ...layout.marks]) + textOf(layout);
      return placed(PADDING, surround.top, content, "front");
    };
    yield part(2, [id, cursor?.row === row && cursor.column], draw, row * CELL_HEIGHT);
  }
}

/** A line that scrolls stays one element, so the file grows with the text and not with the time. */
function tracksOf(animation: Animation, textOf: TextMarkup): Track[] {
  const { shots } = animation;
  /** By key: one track for each place in which the part shows at once. */
  const byKey = new Map<string, { markup: string; tracks: Track[] }>();
  let showing = new Set<Track>();
  let characters = 0;
  for (const [index, shot] of shots.entries()) {
    const { start } = shot;
    const now = new Set<Track>();
    for (const { key, layer, y, draw } of partsOf(animation, shot, textOf)) {
      const alike = byKey.get(key) ?? { markup: draw(), tracks: [] };
      byKey.set(key, alike);
      const { markup, tracks } = alike;
      if (markup === "") continue;
      const track = tracks.find((one) => !now.has(one)) ?? { layer, markup, moves: [] };
      if (track.moves.length === 0) {
        tracks.push(track);
        characters += markup.length;
        if (start > 0) track.moves.push({ start: 0, y: null });
      }
      now.add(track);
      if (track.moves.at(-1)?.y === y) continue;
      track.moves.push({ start, y });
      characters += rule(y).length;
    }
    for (const track of showing) if (!now.has(track)) track.moves.push({ start, y: null });
    showing = now;
    if (characters > MAX_CHARACTERS) {
      const limit = `${MAX_CHARACTERS / 1e6} MB at frame ${index + 1} of ${shots.length}`;
      throw new RangeError(`The SVG passes the limit of ${limit}. Use HTML or a video.`);
    }
    animation.report((index + 1) / shots.length);
  }
  return [...byKey.values()].flatMap(({ tracks }) => tracks);
}

const placeAt = (y: number | null): string => (y ? `translateY(${y}px)` : "none");

// Text that is hidden in this way cannot be selected or found.
function rule(y: number | null): string {
  return y === null ? "visibility:hidden" : `visibility:visible;transform:${placeAt(y)}`;
}

/** A looping SVG with no script, whose text can be selected. Where nothing moves it shows the end. */
export function renderAnimatedSvg(film: Film, options: AnimatedSvgOptions = {}): string {
  checkOptions("renderAnimatedSvg", options, { ...PICTURE, ...MOTION });
  const svg = new SvgDocument(options.font);
  const animation = planAnimation("renderAnimatedSvg", film, options);
  const { duration, surround } = animation;
  const endOf = ({ moves }: Track): number | null => moves.at(-1)?.y ?? null;
  // By their last place, so that selected text reads from top to bottom.
  const tracks = tracksOf(animation, svg.textOf).sort(
    (a, b) => a.layer - b.layer || (endOf(a) ?? -1) - (endOf(b) ?? -1),
  );
  const keyframes = new Map<string, string>();
  const groups = tracks.map((track) => {
    const style = [rule(endOf(track))];
    if (track.moves.length > 1) {
      const percent = (start: number): number => Number(((100 * start) / duration).toFixed(5));
      const steps = track.moves.map(({ start, y }) => `${percent(start)}%{${rule(y)}}`).join("");
      keyframes.set(nameFor(steps), steps);
      style.push(`animation:${nameFor(steps)} ${duration / 100}s step-end infinite`);
    }
    return tag("g", { class: "part", style: style.join(";") }, track.markup);
  });
  const style = [
    "@media(prefers-reduced-motion:reduce){.ghostspec .part{animation:none!important}}",
    ...Array.from(keyframes, ([name, steps]) => `@keyframes ${name}{${steps}}`),
  ];
  return svg.wrap(surround, options.title, groups.join("\n"), style.join("\n"));
}
