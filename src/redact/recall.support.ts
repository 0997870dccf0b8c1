import { recorded } from "../recording/dump.support.js";
import { linesOf, redacted } from "./secrets.support.js";

const WIDE = { columns: 240, rows: 12, scrollback: 40, framesOnly: true };
const crlf = (text) => `${text.replaceAll("\n", "\r\n")}\r\n`;

/** The ways in which a text reaches a screen. With frames alone, the raw output cannot help. */
export const FORMS = {
  printed: (text) => recorded(crlf(text).split(/(?<=\n)/), WIDE),
  wrapped: (text) => recorded(crlf(text).split(/(?<=\n)/), { ...WIDE, columns: 23 }),
  coloured: (text) =>
    recorded([crlf(text).replace(/.{3}/g, (run, at) => `\x1b[3${at % 7}m${run}`)], WIDE),
  typed: (text) => recorded(crlf(text).match(/\r\n|./gu), { ...WIDE, columns: 80, rows: 6 }),
};

/** The text of a screen with each wrapped row joined to the next. */
function textOf(snapshot) {
  const lines = linesOf(snapshot);
  return lines
    .map((line, row) =>
      snapshot.details?.[row]?.wrapped ? line.padEnd(snapshot.cols) : `${line}\n`,
    )
    .join("");
}

/** How many of the secrets' characters show in the worst frame, and what a second check finds. */
export async function leftIn({ text, secrets }, form) {
  const { bytes, snapshots } = FORMS[form](text);
  const masked = await redacted(bytes);
  const last = textOf(snapshots.at(-1));
  const offsets = secrets.flatMap((secret) => {
    const start = last.indexOf(secret);
    if (start < 0) throw new Error(`The secret is not on the screen:\n${last}`);
    return Array.from(secret, (_, at) => start + at).filter((at) => last[at] !== " ");
  });
  const left = masked.snapshots.map((snapshot) => {
    const shown = textOf(snapshot);
    // A marker's own letters can match by chance.
    const bare = shown.replace(/\[R[\w:-]*\]|\[\*+\]|\*/g, (marker) => "\0".repeat(marker.length));
    return offsets.filter((at) => bare[at] === last[at]).length;
  });
  return {
    characters: Math.max(...left),
    findings: (await redacted(masked.output)).redactor.findings,
  };
}
