import { now } from "../live/clock.js";
import {
  checkPattern,
  escapeControls,
  expressionFor,
  type Pattern,
  quote,
} from "../model/index.js";
import type { Condition, Session } from "../session/index.js";
import { to } from "./claims.js";

/** Searching a long transcript at each chunk of a flood would take all the time that there is. */
const REST_PER_SEARCH_TIME = 4;
/** A search that takes fewer milliseconds than this is made at every change. */
const CHEAP_SEARCH = 2;
const EXCERPT_LENGTH = 200;

/** `^` and `$` match at the ends of each line, as on a screen. */
function search(text: string, pattern: Pattern): number {
  if (typeof pattern === "string") return text.indexOf(pattern);
  return text.search(expressionFor(pattern));
}

function countLines(text: string, end = text.length): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function describeMatch(text: string, index: number): string {
  const lineStart = index === 0 ? 0 : text.lastIndexOf("\n", index - 1) + 1;
  const start = Math.max(lineStart, index - EXCERPT_LENGTH / 2);
  const [line = ""] = text.slice(start, start + EXCERPT_LENGTH).split("\n", 1);
  return `It is on line ${countLines(text, index)} of the transcript: ${escapeControls(line)}`;
}

function describeAbsence(session: Session, text: string, pattern: Pattern): string {
  if (session.emulator.modes.alternateScreen && session.screen.includes(pattern)) {
    return "It is on the alternate screen, which a transcript leaves out. Use toShow.";
  }
  if (text === "") return "The transcript is empty";
  const lines = countLines(text);
  return `It is not in the ${lines === 1 ? "one line" : `${lines} lines`} of the transcript`;
}

export function printing(session: Session, pattern: Pattern, negated: boolean): Condition {
  checkPattern(pattern);
  let nextSearch = 0;
  let skipped = false;
  const condition: Condition = {
    expected: `the program ${to(negated)} have printed ${quote(pattern)}`,
    holds() {
      const start = now();
      skipped = start < nextSearch && !session.live.exit;
      if (skipped) return false;
      const { text, overflow } = session.readTranscript();
      const present = search(text, pattern) >= 0;
      if (negated && overflow) throw session.failure(condition, ", but that cannot be known");
      const took = now() - start;
      nextSearch = took < CHEAP_SEARCH ? 0 : now() + took * REST_PER_SEARCH_TIME;
      return present !== negated;
    },
    lookAgainIn: () => (skipped ? nextSearch - now() : Infinity),
    found() {
      const { text, overflow } = session.readTranscript();
      const index = search(text, pattern);
      if (index >= 0) return describeMatch(text, index);
      return overflow ?? describeAbsence(session, text, pattern);
    },
  };
  return condition;
}
