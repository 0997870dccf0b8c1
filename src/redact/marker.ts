const OPENING = "[REDACTED";

export function marker(reason: string): string {
  return `${OPENING}:${reason}]`;
}

/** A marker of exactly this many cells. The reason gives way first, then the word. */
export function fittedMarker(reason: string, width: number): string {
  const room = width - marker("").length;
  if (room > 0) return marker(reason.slice(0, room)).padEnd(width, "*");
  if (width > OPENING.length) return `${OPENING}]`.padEnd(width, "*");
  return width > 2 ? `[${"*".repeat(width - 2)}]` : "*".repeat(width);
}

/** Every shape that `fittedMarker` gives. */
export const MARKERS = /\[REDACTED(?::[a-z0-9-]+)?\]|\[\*+\]|\*+/g;

/** Text less the markers that have brackets. A star alone may be a password's own. */
export const withoutMarkers = (text: string): string =>
  text.replace(/\[(?:REDACTED(?::[a-z0-9-]+)?|\*+)\]\**/g, "");

/** Whether a word after this text is a marker's own reason, which tells nothing of what follows. */
export const opensMarker = (lead: string): boolean => /\[REDACTED:[\w-]*$/.test(lead.slice(-30));
