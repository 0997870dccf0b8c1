import { DEFAULT_SCROLLBACK, Emulator, MODE, withEmulator } from "../emulator/index.js";
import { applyEvent } from "../live/events.js";
import { roundTime } from "../recording/time.js";
import type { Entry } from "../recording/types.js";
import { encodeRecording } from "../recording/writer.js";
import { maskDump } from "../secrets/dump.js";
import type { LogEvent, TraceLog } from "./log.js";
import { withoutSecretInput } from "./secrets.js";
import type { SourceLines } from "./source-lines.js";
import { distinctTimes, findSteps, type PlacedStep, type TestFailure } from "./steps.js";

/** For all the frames of a trace: about 2,000 frames of 80x24. */
const MAX_CELLS = 4_000_000;
/** Writes that are closer than this many milliseconds are one paint. */
const PAINT_GAP = 1;

/** The events after which to take a frame, each with whether a step refers to it. */
function frameCandidates(events: LogEvent[], times: number[]): Map<number, boolean> {
  const candidates = new Map<number, boolean>();
  let painted: number | undefined;
  events.forEach((event, index) => {
    if (event.type !== "output" && event.type !== "resize" && event.type !== "theme") {
      if (painted !== undefined && event.type !== "input") candidates.set(painted, true);
      return;
    }
    const paused = (times[index] ?? 0) - (times[painted ?? index] ?? 0) >= PAINT_GAP;
    if (painted !== undefined && paused && !candidates.has(painted)) candidates.set(painted, false);
    painted = index;
  });
  if (painted !== undefined) candidates.set(painted, true);
  return candidates;
}

/** Within the budget, the frames of steps come before other frames, and later before earlier. */
function withinBudget(candidates: Map<number, boolean>, budget: number): Map<number, boolean> {
  const latestFirst = [...candidates].sort((a, b) => b[0] - a[0]);
  const ofSteps = latestFirst.filter(([, needed]) => needed).slice(0, budget);
  const others = latestFirst.filter(([, needed]) => !needed).slice(0, budget - ofSteps.length);
  return new Map([...ofSteps, ...others]);
}

function markerFor({ label, step, from, to }: PlacedStep, times: number[]): Entry {
  const time = times[from] ?? 0;
  if (step.type === "marker") return { type: "marker", time, label };
  const duration = roundTime((times[to] ?? 0) - time);
  return { type: "marker", time, label, data: { step: { ...step, duration } } };
}

const notice = (note: string): Entry => ({
  type: "marker",
  time: 0,
  label: "This trace is incomplete",
  data: { note },
});

/** Runs the log through a fresh emulator, and gives a dump whose markers are the spec's steps. */
export function replayLog(
  log: TraceLog,
  title: string,
  failure: TestFailure | undefined,
  sources: SourceLines,
): Uint8Array {
  const { columns, rows, time: origin, theme = log.options.theme, events: all } = log.read();
  const { secrets } = log;
  const events = withoutSecretInput(all, secrets);
  const { scrollback = DEFAULT_SCROLLBACK, capabilities, command } = log.options;
  const times = distinctTimes(events, origin);
  const steps = findSteps(events, secrets.maskData(failure), sources, !!command);
  const cells = events.reduce(
    (most, event) => (event.type === "resize" ? Math.max(most, event.columns * event.rows) : most),
    columns * rows,
  );
  const candidates = frameCandidates(events, times);
  const frames = withinBudget(candidates, Math.floor(MAX_CELLS / cells));
  const terminal = { columns, rows, scrollback, theme, capabilities };
  const emulator = new Emulator(terminal);

  function* entries(): Generator<Entry> {
    let count = 0;
    const frame = (time: number): Entry => {
      return { type: "frame", time, index: count++, snapshot: emulator.snapshot() };
    };
    yield frame(0);
    if (log.truncated) yield notice("The session was long, so its start is left out.");
    if (frames.size < candidates.size) {
      yield notice(`${candidates.size - frames.size} of the earlier screens are left out.`);
    }
    let next = 0;
    for (const [index, event] of events.entries()) {
      const time = times[index] ?? 0;
      if (event.type !== "action" && event.type !== "done") {
        applyEvent(emulator, event);
        yield { ...event, time };
      }
      const needed = frames.get(index);
      if (needed || (needed === false && !emulator.mode(MODE.synchronizedOutput)))
        yield frame(time);
      for (; steps[next]?.from === index; next++) yield markerFor(steps[next] as PlacedStep, times);
    }
    for (const step of steps.slice(next)) yield markerFor(step, times);
  }

  const dump = withEmulator(emulator, () =>
    encodeRecording({ ...terminal, command, title }, entries()),
  );
  return secrets.seeksTokens || !secrets.search.empty ? maskDump(dump, secrets) : dump;
}
