// Ways to read a snapshot that replies and saved specs share.
import { type Grid, placeText, resolveLocator, type Snapshot, screenTopOf } from "./index.js";

/** The screen, and up to `above` lines of what has scrolled off it. */
export function withHistory(snapshot: Snapshot, above: number): Snapshot {
  const top = screenTopOf(snapshot);
  const start = Math.max(0, top - above);
  return {
    ...snapshot,
    lines: snapshot.lines.slice(start),
    details: snapshot.details?.slice(start),
    screenTop: top - start,
    linesOffset: snapshot.linesOffset === null ? null : snapshot.linesOffset + start,
  };
}

/** The absolute index of the screen's top row. */
export const topIndex = (snapshot: Snapshot): number =>
  (snapshot.linesOffset ?? 0) + screenTopOf(snapshot);

/** What is drawn as selected: of each such line, the words that are. */
export function highlightsOf(grid: Grid): { row: number; text: string }[] {
  const { places } = resolveLocator(grid, [{ type: "highlighted" }]);
  if (places.length === 0) return [];
  const words = resolveLocator(grid, [
    { type: "highlighted" },
    { type: "text", text: { regexp: "\\S+" } },
    { type: "highlighted" },
  ]).places;
  return places.map((line) => {
    const { row, column, columns } = line.bounds;
    const own = words.filter(
      ({ bounds }) =>
        bounds.row === row && bounds.column >= column && bounds.column < column + columns,
    );
    const text = own.map((word) => placeText(grid, word)).join(" ");
    return { row, text: text || placeText(grid, line).trim() };
  });
}
