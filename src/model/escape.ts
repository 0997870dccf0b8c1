const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

// Controls, and the invisible characters that reorder or break the text around them.
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Makes text safe to print: no character of it can move the cursor or change a mode. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    return (
      SHORT_ESCAPES[character] ??
      (code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`)
    );
  });
}

/** Printable ASCII with no quote or backslash. Every action is labelled, most with such text. */
const PLAIN = /^[ !#-[\]-~]*$/;

/** Text in quotes or a RegExp in slashes, safe to print. */
export function quote(value: string | RegExp): string {
  if (typeof value !== "string") return escapeControls(String(value));
  if (PLAIN.test(value)) return `"${value}"`;
  return `"${escapeControls(value.replace(/["\\]/g, "\\$&"))}"`;
}

/** C0, DEL and C1: what a terminal or a program may act on instead of showing. */
export const CONTROLS = /[\x00-\x1f\x7f-\x9f]/g;

/** The source of a RegExp that matches exactly this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
