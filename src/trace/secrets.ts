import type { Secrets, TypedLine } from "../secrets/index.js";
import type { ActionStart, LogEvent } from "./log.js";

/** The log without the keys of a secret, which no search could find one key to an event. */
export function withoutSecretInput(events: readonly LogEvent[], secrets: Secrets): LogEvent[] {
  const typed = new Map<ActionStart, TypedLine[]>();
  const concealed = new Map<TypedLine, boolean>();
  let input: TypedLine[] = [];
  const kept = events.filter((event) => {
    if (event.type === "action" && event.action.kind === "input" && !event.written) {
      input = [];
      typed.set(event, input);
    }
    const line = event.type === "input" && event.line;
    if (!line) return true;
    if (input.at(-1) !== line) input.push(line);
    if (!concealed.has(line)) concealed.set(line, secrets.conceals(line));
    return !concealed.get(line);
  });
  const starts = new Map<ActionStart, ActionStart>();
  for (const [start, lines] of typed) {
    const label = secrets.concealedLabel(start.action, lines);
    if (label) starts.set(start, { ...start, action: { ...start.action, label }, concealed: true });
  }
  const { search } = secrets;
  return kept.map((event) => {
    if (event.type === "action") return starts.get(event) ?? event;
    if (event.type !== "done") return event;
    const error = secrets.maskData(event.error, search);
    return { ...event, start: starts.get(event.start) ?? event.start, error };
  });
}
