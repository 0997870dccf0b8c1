import { ROOT } from "../files.support.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import { sgr } from "../render/samples.support.js";
import { Session } from "../session/index.js";
import { type TraceLog, traceSession } from "../trace/index.js";
import { replayLog } from "../trace/replay.js";
import { SourceLines } from "../trace/source-lines.js";

const LOCATION = "packages/checkout/specs/confirmation.test.ts:12";
const MARKS = [{ row: 1, column: 2, columns: 3 }];
const STEPS = [
  [0, 'press("Down")', { kind: "action", type: "press", sent: '"\\x1b[B" (3 bytes)' }],
  [1000, "resize(80, 24)", { kind: "action", type: "resize", sent: "" }],
  [
    2000,
    'getByText("international").highlighted().toHaveText("confirmation")',
    { kind: "assertion", error: "Expected confirmation", marks: MARKS },
  ],
];

/** A trace at 80 by 24, a step a second. Its last frame has "needle" at the bottom right. */
export function sampleTrace(): Promise<Recording> {
  const menu = `${sgr(1, "Drinks")}\r\n  tea\r\n  coffee`;
  const outputs = [menu, "\r\n  milk", "\r\n  juice", "\x1b7\x1b[24;74Hneedle\x1b8"];
  const { header, entries } = recorded(outputs, { columns: 80, rows: 24 });
  const markers = STEPS.map(([time, label, step]) => {
    const data = { step: { ...step, duration: 1000, location: LOCATION } };
    return { type: "marker", time, label, data };
  });
  const sorted = [...entries, ...markers].sort((a, b) => a.time - b.time);
  return Recording.fromBytes(encodeRecording(header, sorted), "trace.dump");
}

/** The trace of a session in memory whose body must fail. */
export async function failedSession(
  options,
  body: (session: Session) => Promise<void>,
): Promise<Recording> {
  let log: TraceLog;
  const failure = await Session.open(options, (session) => {
    log = traceSession(session, options);
    return body(session);
  }).then(
    () => Promise.reject(new Error("The session did not fail")),
    (error) => error,
  );
  return Recording.fromBytes(
    replayLog(log, "A spec", failure, new SourceLines(ROOT)),
    "trace.dump",
  );
}
