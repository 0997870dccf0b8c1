// In a YAML spec the author wrote steps, and not the actions that carry them out.
import type { ActionStart, LogEvent } from "./log.js";

/**
 * For each action, the written step that it served: the one whose place it has, or else the innermost
 * that was running. It is empty for a spec in JavaScript, whose actions are what was written.
 */
export function writtenStepsOf(
  events: readonly LogEvent[],
): Map<ActionStart, ActionStart | undefined> {
  const owners = new Map<ActionStart, ActionStart | undefined>();
  // A long step may have begun in the part of the log that was dropped.
  const starts = new Set(events.filter((event) => event.type === "action"));
  const ended = events.flatMap((event) => (event.type === "done" ? event.start : []));
  const earlier = ended.filter((start) => !starts.has(start)).reverse();
  if (![...earlier, ...starts].some(({ written }) => written)) return owners;
  let running: ActionStart[] = [];
  for (const event of [...earlier, ...events]) {
    if (event.type === "done") running = running.filter((start) => start !== event.start);
    if (event.type !== "action") continue;
    if (event.written) running.push(event);
    const own = running.findLast(({ action }) => action.site === event.action.site);
    owners.set(event, own ?? running.at(-1));
  }
  return owners;
}
