import { DURATIONS } from "../pacing/index.js";
import type { CallOf } from "./calls.js";
import type { KeptSession } from "./kept-session.js";
import type { Reply } from "./reply.js";

export async function show(
  kept: KeptSession,
  call: CallOf<"show">,
  signal: AbortSignal,
): Promise<Reply> {
  const status = await kept.readiness.reaction({
    asleep: DURATIONS.frame,
    working: DURATIONS.frame,
    signal,
  });
  if (call.as !== "transcript") {
    const shown = call.as === "snapshot" ? kept.view.whole() : kept.view.show();
    return { ...kept.masked(status), ...shown };
  }
  const { text, overflow } = kept.session.readTranscript();
  const all = kept.privacy.text(text).split("\n");
  const { from = 1, lines = Infinity } = call;
  const part = all.slice(from - 1, from - 1 + lines);
  const omitted = all.length - (from - 1) - part.length;
  return {
    ...kept.masked(status),
    transcript: part.join("\n"),
    ...(omitted > 0 && { omitted, more: `go on from line ${from + part.length}` }),
    ...(overflow && { warnings: [overflow] }),
  };
}
