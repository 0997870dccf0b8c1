import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Snapshot } from "../model/index.js";
import { sameSnapshot } from "../recording/diff.js";
import type { Recording } from "../recording/index.js";

export type Difference =
  | { frame: number; stored: Snapshot; fresh: Snapshot }
  /** Something other than a screen. */
  | { what: string; stored: string; fresh: string };

const HEADER_FIELDS = [
  "command",
  "environment",
  "columns",
  "rows",
  "scrollback",
  "theme",
  "capabilities",
] as const;

/** A digest of the output, and the other events in full. */
function eventsOf(recording: Recording, hidden: ReadonlySet<number>): Record<string, unknown> {
  const hash = createHash("sha256");
  const others: unknown[] = [];
  let bytes = 0;
  for (const event of recording.source.events()) {
    if (event.type !== "output") others.push(event);
    else if (!hidden.has(event.time)) {
      hash.update(`${event.time} ${event.data.length} `).update(event.data);
      bytes += event.data.length;
    }
  }
  const digest = hash.digest("hex").slice(0, 16);
  return { events: others, output: `${bytes} bytes, ${digest}` };
}

export function* screenDifferences(stored: Recording, fresh: Recording): Generator<Difference> {
  const freshSnapshots = fresh.snapshots();
  let frame = 0;
  for (const snapshot of stored.snapshots()) {
    const { done, value } = freshSnapshots.next();
    if (done) break;
    if (!sameSnapshot(snapshot, value)) yield { frame, stored: snapshot, fresh: value };
    frame++;
  }
  const [before, now] = [stored.source.summary.frames, fresh.source.summary.frames];
  if (before !== now) yield { what: "frames", stored: `${before}`, fresh: `${now}` };
}

/**
 * How a new recording differs from a stored one. Screens come first, and the rest is compared only
 * if they agree and both are fixtures. The Ghostty commit is no difference by itself, and of a
 * hidden part, which ends at one of the times in `hidden`, only the screen counts.
 */
export function* differences(
  stored: Recording,
  fresh: Recording,
  hidden: ReadonlySet<number>,
): Generator<Difference> {
  let screensAgree = true;
  for (const difference of screenDifferences(stored, fresh)) {
    screensAgree = false;
    yield difference;
  }
  const isFixture = ({ header }: Recording): boolean =>
    header.format === "ghostspec" && header.startedAt === undefined;
  if (!screensAgree || !isFixture(stored) || !isFixture(fresh)) return;
  const [before = {}, now = {}] = [stored, fresh].map((recording) => ({
    ...Object.fromEntries(HEADER_FIELDS.map((field) => [field, recording.header[field]])),
    ...eventsOf(recording, hidden),
  }));
  for (const what of Object.keys(now)) {
    if (isDeepStrictEqual(before[what], now[what])) continue;
    yield { what, stored: JSON.stringify(before[what]), fresh: JSON.stringify(now[what]) };
  }
}
