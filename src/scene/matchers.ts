import { isRegExp, quote, richTextToPlainText, wrongArgument } from "../model/index.js";
import type { SceneEvent, TraceEntry } from "./contract.js";

type Simplified<Event> = Event extends { content: infer Content }
  ? Omit<Event, "content"> & { content: null extends Content ? string[] | null : string[] }
  : Event;

/** Turns the content of messages into plain strings. */
export function simplifyTraceContent(
  trace: readonly TraceEntry[],
): TraceEntry<Simplified<SceneEvent>>[] {
  if (!Array.isArray(trace)) throw wrongArgument("The trace", "what traceScene resolves to", trace);
  const simplify = (event: SceneEvent) =>
    ("content" in event && event.content
      ? { ...event, content: event.content.map(richTextToPlainText) }
      : event) as Simplified<SceneEvent>;
  return trace.map((entry) => ({ ...entry, events: entry.events.map(simplify) }));
}

/** For `toMatchObject`, against a simplified trace. */
interface MessagePattern {
  type: "message_created";
  content: unknown;
}

function checkTexts(owner: string, texts: readonly unknown[]): void {
  for (const text of texts) {
    if (typeof text !== "string")
      throw wrongArgument(`Each argument of ${owner}`, "a string", text);
  }
}

/** A message of exactly these lines. */
export function message(...lines: string[]): MessagePattern {
  checkTexts("message", lines);
  return { type: "message_created", content: lines };
}

/** A message in which each of these texts is part of some line. */
export function messageContaining(...texts: string[]): MessagePattern {
  checkTexts("messageContaining", texts);
  if (texts.length === 0) throw new TypeError("messageContaining needs a text to look for");
  return messageWhere(`LinesContaining(${texts.map(quote).join(", ")})`, (lines) =>
    texts.every((text) => lines.some((line) => line.includes(text))),
  );
}

/** A message with at least one line that matches. */
export function messageMatching(pattern: RegExp): MessagePattern {
  if (!isRegExp(pattern)) throw wrongArgument("messageMatching's pattern", "a RegExp", pattern);
  // Unlike `test`, `search` ignores where a global pattern last stopped.
  return messageWhere(`LinesMatching(${quote(pattern)})`, (lines) =>
    lines.some((line) => line.search(pattern) >= 0),
  );
}

/** An asymmetric matcher in the protocol that vitest and Jest share, so neither is imported. */
function messageWhere(label: string, test: (lines: string[]) => boolean): MessagePattern {
  const content = {
    $$typeof: Symbol.for("jest.asymmetricMatcher"),
    asymmetricMatch: (lines: unknown) =>
      Array.isArray(lines) && test(lines.map(richTextToPlainText)),
    toString: () => label,
    toAsymmetricMatcher: () => label,
  };
  return { type: "message_created", content };
}
