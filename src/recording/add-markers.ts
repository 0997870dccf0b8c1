import type { Entry, Marker, RecordingEvent, Source } from "./types.js";

/** A view of a source in which each marker follows the entries at or before its time. */
export function addMarkers(source: Source, markers: readonly Marker[]): Source {
  function* merged<Kind extends Entry>(entries: Iterable<Kind>): Iterable<Kind | RecordingEvent> {
    const waiting = markers.map((marker) => ({ type: "marker" as const, ...marker })).reverse();
    for (const entry of entries) {
      for (let next = waiting.at(-1); next && next.time < entry.time; next = waiting.at(-1)) {
        yield next;
        waiting.pop();
      }
      yield entry;
    }
    yield* waiting.reverse();
  }
  return {
    header: source.header,
    warnings: source.warnings,
    get summary() {
      return source.summary;
    },
    entries: () => merged(source.entries()),
    events: () => merged(source.events()),
    framesFrom: (time) => source.framesFrom(time),
  };
}
