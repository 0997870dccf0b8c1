import { stripVTControlCharacters } from "node:util";
import type { Emulator } from "../emulator/index.js";
import { now } from "../live/clock.js";
import { checkPattern, escapeControls, type Pattern, quote } from "../model/index.js";
import { type Echoes, echoesOf } from "../session/echo/echoes.js";
import type { Condition, Session } from "../session/index.js";
import type { TranscriptText } from "../session/transcript.js";
import { to } from "./claims.js";
import { describeSighting, FRAMES_OVERFLOW, FrameSearch } from "./frame-search.js";
import { matchesInText } from "./numbers.js";
import { type Call, onSession, type Pending, sessionOf } from "./outcome.js";
import { type ReadOptions, splitEcho } from "./read-screen.js";
import { ECHO } from "./reader.js";

/** Searching a long transcript at each chunk of a flood would take all the time that there is. */
const REST_PER_SEARCH_TIME = 4;
/** A search that takes fewer milliseconds than this is made at every change. */
const CHEAP_SEARCH = 2;
const EXCERPT_LENGTH = 200;

interface Output {
  name: string;
  text: string;
}

const firstMatch = (text: string, pattern: Pattern, absence: boolean, laidOut = true): number =>
  matchesInText(text, pattern, absence, laidOut).next().value?.start ?? -1;

/** Lines that read alike cannot be told apart here, so one counts once there are more than echoes. */
function firstThatCounts(
  { text, visible }: TranscriptText,
  pattern: Pattern,
  echoes?: Echoes,
): number {
  const seen = new Map<string, Set<number>>();
  for (const { start, end } of matchesInText(text, pattern, false, true)) {
    if (visible.slice(start, end).includes("\0")) continue;
    if (!echoes) return start;
    const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
    const lineEnd = text.indexOf("\n", start) < 0 ? text.length : text.indexOf("\n", start);
    if (text.slice(lineEnd, end).trim() !== "") return start;
    const line = text.slice(lineStart, lineEnd);
    const alike = seen.get(line) ?? new Set();
    seen.set(line, alike.add(lineStart));
    if (alike.size > echoes.countIn(line, start - lineStart)) return start;
  }
  return -1;
}

function describePiped(session: Session, pattern: Pattern): string | undefined {
  for (const { name, text: raw } of session.pipedOutputs()) {
    // A colour may start or end inside the words.
    for (const text of new Set([raw, stripVTControlCharacters(raw)])) {
      const index = firstMatch(text, pattern, true, false);
      if (index >= 0) return describeMatch({ name, text }, index);
    }
  }
  return undefined;
}

function countLines(text: string, end = text.length): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function describeMatch({ name, text }: Output, index: number): string {
  const lineStart = index === 0 ? 0 : text.lastIndexOf("\n", index - 1) + 1;
  const start = Math.max(lineStart, index - EXCERPT_LENGTH / 2);
  const [line = ""] = text.slice(start, start + EXCERPT_LENGTH).split("\n", 1);
  return `It is on line ${countLines(text, index)} of ${name}: ${escapeControls(line)}`;
}

function describeAbsence(session: Session, transcript: TranscriptText, pattern: Pattern): string {
  const { text } = transcript;
  if (session.emulator.modes.alternateScreen && session.screen.includes(pattern)) {
    return "It is on the alternate screen, which a transcript leaves out. Use toShow.";
  }
  const piped = describePiped(session, pattern);
  if (piped) return `${piped}\nA transcript leaves out what goes to a pipe.`;
  if (firstThatCounts(transcript, pattern) >= 0) return `It does not count: ${ECHO}`;
  if (firstMatch(text, pattern, false) >= 0)
    return "It does not count: it is concealed. If that is meant, look in session.transcript.";
  if (typeof pattern === "string" && text.includes(pattern))
    return "It cuts a longer number. To match a part of one, use a RegExp.";
  if (text === "") return "The transcript is empty";
  const lines = countLines(text);
  return `It is not in the ${lines === 1 ? "one line" : `${lines} lines`} of the transcript`;
}

function printing(
  session: Session,
  pattern: Pattern,
  alternate: FrameSearch,
  { negated, echo }: { negated: boolean; echo: boolean },
): Condition {
  const echoes = negated || echo ? undefined : echoesOf(session.screen);
  const search = (transcript: TranscriptText): number =>
    negated
      ? firstMatch(transcript.text, pattern, true)
      : firstThatCounts(transcript, pattern, echoes);
  // In doubt a check is red, so only one for absence reads the pipes and the alternate screen.
  const piped = (): string | undefined => (negated ? describePiped(session, pattern) : undefined);
  const readsFrames = ({ usedAlternate }: TranscriptText): boolean => negated && usedAlternate;
  /** Why some of the output cannot be searched, if so. */
  const overflowOf = (transcript: TranscriptText): string | null =>
    transcript.overflow ??
    (readsFrames(transcript) && !session.history.complete ? FRAMES_OVERFLOW : null);
  let nextSearch = 0;
  let skipped = false;
  const condition: Condition = {
    expected: `the program ${to(negated)} have printed ${quote(pattern)}`,
    holds() {
      const start = now();
      skipped = start < nextSearch && !session.live.exit;
      if (skipped) return false;
      const transcript = session.readTranscript();
      const present = search(transcript) >= 0 || piped() !== undefined;
      if (readsFrames(transcript) && alternate.wasShown())
        throw session.failure(condition, ", but it did, on the alternate screen");
      if (negated && overflowOf(transcript))
        throw session.failure(condition, ", but that cannot be known");
      const took = now() - start;
      const holds = present !== negated;
      nextSearch = holds || took < CHEAP_SEARCH ? 0 : now() + took * REST_PER_SEARCH_TIME;
      return holds;
    },
    // Only what is still on the screen can be overwritten.
    heldOn: (before) => before.includes(pattern),
    lookAgainIn: () => (skipped ? nextSearch - now() : Infinity),
    found() {
      const { sighting } = alternate;
      if (sighting && !sighting.objection) return describeSighting(sighting);
      const transcript = session.readTranscript();
      const { text } = transcript;
      const index = search(transcript);
      if (index >= 0) return describeMatch({ name: "the transcript", text }, index);
      return piped() ?? overflowOf(transcript) ?? describeAbsence(session, transcript, pattern);
    },
  };
  return condition;
}

export function expectPrinted(call: Call, text: Pattern, options?: ReadOptions): Pending {
  const [echo, wait] = splitEcho(options);
  const session = sessionOf(call);
  const { negated } = call;
  checkPattern(text);
  return onSession(call, session, async () => {
    const only = ({ native }: Emulator): boolean => native.alternate;
    const alternate = new FrameSearch(session, text, { absence: true, only });
    const condition = printing(session, text, alternate, { negated, echo });
    await session.verify({ absence: negated, ...condition }, wait).finally(() => alternate.close());
  });
}
