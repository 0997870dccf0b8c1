import { formatClock, roundTime, shortTime } from "../recording/time.js";
import type { PlayerMarker, ScrolledPast, Show } from "../render/player-data.js";
import { type Frame, frameIndexAt, type Timeline } from "../render/timeline.js";
import { COMPARISON_VIEWS, isComparisonView } from "./comparison.js";

/** A speed at which every frame shows equally long, for a spec that ran in milliseconds. */
export const FRAME_BY_FRAME = 0;
const FRAME_PAUSE = 400;

/** The screens of a step. The last three are those of a failed comparison. */
export const SIDES = ["before", "after", ...COMPARISON_VIEWS] as const;
export type Side = (typeof SIDES)[number];

/** What a step shows when no side is asked for. */
export const usualSide = ({ comparison }: PlayerMarker): Side =>
  comparison ? "difference" : "after";

/** The time of the screen before or after a step. Any other marker has only one. */
export function timeOf({ time, step }: PlayerMarker, side: Side): number {
  return roundTime(time + (side === "before" ? 0 : (step?.duration ?? 0)));
}

/** Where the player is. The views draw from it, and the controls change it. */
export class Playback {
  readonly timeline: Timeline;
  readonly markers: readonly PlayerMarker[];
  readonly scrolled: readonly ScrolledPast[];
  readonly duration: number;
  time = 0;
  index = 0;
  speed = 1;
  playing = false;
  showChanges = false;
  pattern: RegExp | null = null;
  /** The marker that was jumped to, until the position moves on. */
  selected: { marker: PlayerMarker; side: Side } | null = null;
  readonly #listeners: (() => void)[] = [];
  readonly #idleLimit: number;
  #animation = 0;

  constructor({ timeline, markers, scrolled = [], idleLimit = Infinity }: Show) {
    this.scrolled = scrolled;
    this.#idleLimit = idleLimit;
    this.timeline = timeline;
    this.markers = markers;
    this.duration = Math.max(timeline.frames.at(-1)?.time ?? 0, markers.at(-1)?.time ?? 0);
  }

  get frame(): Frame {
    return this.timeline.frames[this.index] as Frame;
  }

  /** What changes are measured from: the screen before the step, or else the last frame. */
  get baseline(): Frame | undefined {
    const { selected, timeline } = this;
    const index = selected?.marker.step
      ? frameIndexAt(timeline, selected.marker.time)
      : this.index - 1;
    return timeline.frames[index];
  }

  /** The selected marker, or else the last one passed. */
  get markerIndex(): number {
    if (this.selected) return this.markers.indexOf(this.selected.marker);
    return this.markers.findLastIndex((marker) => marker.time <= this.time);
  }

  /** A time as it is shown. Typed back, it names the same frame. */
  clock(time: number): string {
    return formatClock(shortTime(this.timeline.frames, time));
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  update(changes: Partial<Pick<Playback, "speed" | "showChanges" | "pattern">> = {}): void {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
  }

  seek(time: number): void {
    this.#place(time);
    this.update();
  }

  /** By index, since frames can share a time. */
  showFrame(index: number): void {
    this.#stop();
    this.#placeAtFrame(index);
    this.update();
  }

  select(marker: PlayerMarker, side = usualSide(marker)): void {
    this.#stop();
    this.#place(timeOf(marker, side));
    this.selected = { marker, side };
    this.update();
  }

  /** Of the current step, whether it was selected or the position is merely within it. */
  showSide(side: Side): void {
    const marker = this.markers[this.markerIndex];
    if (marker && (marker.comparison || !isComparisonView(side))) this.select(marker, side);
  }

  selectNeighbour(direction: 1 | -1): void {
    const current = this.markerIndex;
    const passed = !this.selected && (this.markers[current]?.time ?? this.time) < this.time;
    const marker = this.markers[direction < 0 && passed ? current : current + direction];
    if (marker) this.select(marker);
  }

  toggle(): void {
    if (this.playing) this.#stop();
    else this.#start();
    this.update();
  }

  #start(): void {
    if (this.#ended()) this.#placeAtFrame(0);
    this.playing = true;
    let last: number | undefined;
    const tick = (now: number): void => {
      last ??= now;
      if (this.speed !== FRAME_BY_FRAME) {
        // A hidden tab gets no ticks, and should carry on from where it was.
        this.#advance(Math.min(now - last, 1000) * this.speed);
        last = now;
      } else if (now - last >= FRAME_PAUSE) {
        this.#placeAtFrame(this.index + 1);
        last = now;
      }
      if (this.#ended()) this.playing = false;
      else this.#animation = requestAnimationFrame(tick);
      this.update();
    };
    this.#animation = requestAnimationFrame(tick);
  }

  /** Skips the rest of a pause that has lasted the idle limit. */
  #advance(elapsed: number): void {
    const time = this.time + elapsed;
    const next = this.timeline.frames[this.index + 1]?.time ?? this.duration;
    this.#place(time - this.frame.time >= this.#idleLimit ? Math.max(time, next) : time);
  }

  #stop(): void {
    this.playing = false;
    cancelAnimationFrame(this.#animation);
  }

  #ended(): boolean {
    const onLastFrame = this.index === this.timeline.frames.length - 1;
    return onLastFrame && (this.speed === FRAME_BY_FRAME || this.time >= this.duration);
  }

  #place(time: number): void {
    this.time = Math.max(0, Math.min(time, this.duration));
    this.index = frameIndexAt(this.timeline, this.time);
    this.selected = null;
  }

  #placeAtFrame(index: number): void {
    this.index = Math.max(0, Math.min(index, this.timeline.frames.length - 1));
    this.time = this.frame.time;
    this.selected = null;
  }
}
