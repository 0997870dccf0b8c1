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

/** A marker's reason, such as `secret`, tells nothing of the text near it. Offsets stay as they are. */
export const withReasonsCrossedOut = (text: string): string =>
  text.replace(/\[REDACTED:([a-z0-9-]+)\]/g, (_, reason) => marker("x".repeat(reason.length)));
