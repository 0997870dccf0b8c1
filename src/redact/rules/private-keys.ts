import type { Find } from "../find.js";

const BOUNDARY =
  /-----(BEGIN|END) (?:[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)-----/g;
const MENTION = /PRIVATE KEY|OpenVPN Static key/;
const LINE = /(?:[^\n\\]|\\(?![rn]))+/g;
const BASE64 = /[A-Za-z0-9+/=]+/g;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): /;
const LONG_RUN = 16;
/** Larger than a 16,384-bit RSA key with a gutter on each line. */
const MAX_KEY_LENGTH = 20_000;

export const KEY = { reason: "private-key", kind: "secret" } as const;

/** Runs of base64 as long as a key's lines. Mixed case tells them from hashes. */
export function* findKeyLines(text: string): Iterable<Find> {
  for (const { index, 0: run } of text.matchAll(BASE64)) {
    if (run.length < 60 || !/[a-z]/.test(run) || !/[A-Z]/.test(run)) continue;
    yield { start: index, end: index + run.length, ...KEY };
  }
}

/** Whether a row is a key's first or last line, or could be one between them. */
export function placeInKey(text: string): "boundary" | "body" | undefined {
  if (MENTION.test(text)) return "boundary";
  return /[A-Za-z0-9+/]{16}/.test(text) || HEADER.test(text) ? "body" : undefined;
}

/** The base64 in each line. Only long runs count if there are any, so a gutter is left alone. */
function linesOf(text: string, from: number, to: number): { finds: Find[]; long: boolean }[] {
  return [...text.slice(from, to).matchAll(LINE)].flatMap((line) => {
    if (HEADER.test(line[0])) return [];
    const runs = [...line[0].matchAll(BASE64)];
    const long = runs.filter((run) => run[0].length >= LONG_RUN);
    const short = runs.slice(-1).filter((run) => run[0].length % 4 === 0);
    const finds = (long.length > 0 ? long : short).map((run): Find => {
      const start = from + line.index + run.index;
      return { start, end: start + run[0].length, ...KEY };
    });
    return runs.length > 0 ? [{ finds, long: long.length > 0 }] : [];
  });
}

const PUTTY = /Private-Lines: \d+\r?\n([A-Za-z0-9+/=\r\n]+)(?![\w:-])/dg;
/** The private numbers of a JSON web key. */
const WEB_KEY = /\b(?:d|p|q|dp|dq|qi|k)["']?: ?["']([\w-]{43,})["']/dg;

export function* findOtherKeys(text: string): Iterable<Find> {
  for (const match of [...text.matchAll(PUTTY), ...text.matchAll(WEB_KEY)]) {
    const from = match.indices?.[1]?.[0] ?? 0;
    for (const { index, 0: line } of match[1]?.matchAll(/\S+/g) ?? []) {
      yield { start: from + index, end: from + index + line.length, ...KEY };
    }
  }
}

/** The body of a PEM or PGP private key, even when only its first or its last line is in view. */
export function* findPrivateKeys(text: string): Iterable<Find> {
  if (!MENTION.test(text)) return;
  const boundaries = [...text.matchAll(BOUNDARY)];
  for (const [index, boundary] of boundaries.entries()) {
    if (boundary[1] === "BEGIN") {
      const from = boundary.index + boundary[0].length;
      const to = Math.min(boundaries[index + 1]?.index ?? text.length, from + MAX_KEY_LENGTH);
      for (const { finds, long } of linesOf(text, from, to)) {
        if (!long) break;
        yield* finds;
      }
      continue;
    }
    const before = boundaries[index - 1];
    const from = Math.max(
      before ? before.index + before[0].length : 0,
      boundary.index - MAX_KEY_LENGTH,
    );
    const lines = linesOf(text, from, boundary.index).reverse();
    // The last line is short, and a gutter or a PGP checksum may follow it.
    const first = lines.findIndex((line) => line.long);
    if (first < 0 || first > 3) continue;
    for (const [position, { finds, long }] of lines.entries()) {
      if (position > first && !long) break;
      yield* finds;
    }
  }
}
