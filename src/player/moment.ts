// A position as the fragment of an address: `#t=1500`. Where a time cannot tell two frames or
// steps apart, `&frame=` or `&step=` follows. They yield to `t`, which a reader may edit alone.
import { exactTime, parseTime, roundTime, shortTime } from "../recording/time.js";
import { frameIndexAt } from "../render/timeline.js";
import { type Playback, SIDES, timeOf, usualSide } from "./playback.js";

export function fragmentOf(playback: Playback): string {
  const { timeline, time, index, selected } = playback;
  const fragment = `#t=${shortTime(timeline.frames, time)}`;
  if (selected?.marker.step) {
    const side = selected.side === usualSide(selected.marker) ? "" : `&${selected.side}`;
    return `${fragment}&step=${playback.markerIndex + 1}${side}`;
  }
  return frameIndexAt(timeline, time) === index ? fragment : `${fragment}&frame=${index + 1}`;
}

/** Goes to the moment that a fragment names. False if its time cannot be read. */
export function goToFragment(playback: Playback, fragment: string, origin: number): boolean {
  const fields = new URLSearchParams(fragment.slice(1));
  const text = fields.get("t");
  if (text === null) return true;
  const parsed = parseTime(text);
  if (!parsed) return false;
  const { frames } = playback.timeline;
  // A bare number counts from the start too, unless it only makes sense as a timestamp.
  const given = parsed.milliseconds;
  const isTimestamp = !parsed.relative && given >= Math.floor(origin) && given > playback.duration;
  const time = isTimestamp ? roundTime(given - origin) : given;
  const isAt = (exact: number): boolean =>
    shortTime(frames, Math.min(exact, playback.duration)) === time;

  const marker = playback.markers[Number(fields.get("step")) - 1];
  const side = SIDES.find((name) => fields.has(name)) ?? (marker ? usualSide(marker) : "after");
  const index = Number(fields.get("frame")) - 1;
  const frame = frames[index];
  if (marker && isAt(timeOf(marker, side))) playback.select(marker, side);
  else if (frame && isAt(frame.time)) playback.showFrame(index);
  else playback.seek(exactTime(frames, time));
  return true;
}
