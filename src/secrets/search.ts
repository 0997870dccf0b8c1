import { quote } from "../model/index.js";
import { PIECE, PieceIndex } from "../redact/piece-index.js";

/** A stretch of a text. */
export interface Stretch {
  start: number;
  end: number;
}

/** A shorter value counts only as a whole word, and a shorter part only beside its other parts. */
const SHORT = 4;
/** Of a longer value only pieces are sought, which leaves no more than a few characters of it. */
const LONGEST_FOLLOWED = 4096;
/** A run of plain words this long is no longer chance, as "correct " is. */
const TELLING_WORDS = 16;
/** The next part may be this many lines down, past an underline or the other side of a diff. */
const LINES_AHEAD = 3;
/** Of a shorter value, too few characters of base64 are its own. */
const SHORTEST_ENCODED = 7;
const WORD_CHARACTER = /[\p{L}\d]/u;
const PLAIN_WORDS = /^(?:[^\p{L}\d]*(?:[A-Z]?[a-z]+|[A-Z]+)(?![\p{L}\d]))*[^\p{L}\d]*$/u;
/** Real, or spelt out as our reports quote them. */
const SEQUENCES = /(?:\x1b|\\x1b|\\u001b)\[[\d;:?]*[A-Za-z~]/g;

export const inWord = (text: string, at: number): boolean => WORD_CHARACTER.test(text.charAt(at));

export function* occurrences(text: string, part: string): Iterable<number> {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) yield at;
}

function sharedLength(text: string, at: number, value: string, offset: number): number {
  let length = 0;
  while (offset + length < value.length && text[at + length] === value[offset + length]) length++;
  return length;
}

/** The characters that it alone decides, for each place in a group of three bytes where it may start. */
function inBase64(text: string): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(text)]);
    const own = (encoded: string): string =>
      encoded.slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [own(bytes.toString("base64")), own(bytes.toString("base64url"))];
  });
}

/** As `set -x`, `export -p` and `printf %q` print it. */
const inShell = (text: string): string[] => [
  text.replaceAll("'", "'\\''"),
  text.replace(/["$`\\]/g, "\\$&"),
  text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, "\\$&"),
];

/** The value's lines, and each as a quoted string, a shell, a URL and base64 would spell it. */
function spellingsOf(value: string): Set<string> {
  const all = value.split(/[\r\n]+/).map((line) => line.trim());
  const lines = all.filter((line) => line !== "" && (all.length <= 2 || line.length >= SHORT));
  return new Set(
    lines.flatMap((line) => {
      const inForm = new URLSearchParams({ "": line }).toString().slice(1);
      const inUrl = encodeURIComponent(Buffer.from(line).toString());
      const base64 = line.length < SHORTEST_ENCODED ? [] : inBase64(line);
      const quoted = [JSON.stringify(line), quote(line)].map((text) => text.slice(1, -1));
      return [line, ...quoted, ...inShell(line), inForm, inUrl].concat(base64);
    }),
  );
}

/** The parts of a value that lines have broken, wherever in its line each part stands. */
function brokenParts(text: string, value: string, start: number): Stretch[] | null {
  const tried = new Set<number>();
  const follow = (at: number, offset: number, depth: number): Stretch[] | null => {
    const length = sharedLength(text, at, value, offset);
    const part = { start: at, end: at + length };
    if (offset + length === value.length) return [part];
    // Row numbers could spell out a short value.
    if (depth > 0 && (length < 2 || value.length < PIECE)) return null;
    if (inWord(text, part.end) || tried.has(part.end)) return null;
    tried.add(part.end);
    // Wrapping at a space drops it.
    let next = offset + length;
    while (value[next] === " ") next++;
    let line = text.indexOf("\n", part.end);
    for (let ahead = 0; line >= 0 && ahead < LINES_AHEAD; ) {
      if (text[++line] === "\n") ahead++;
      else if (line >= text.length) break;
      if (text[line] !== value[next] || inWord(text, line - 1)) continue;
      const rest = follow(line, next, depth + 1);
      const last = rest?.at(-1);
      const endsInWord = last && last.end - last.start < SHORT && inWord(text, last.end);
      if (rest && !(endsInWord && length < SHORT * 2)) return [part, ...rest];
    }
    return null;
  };
  return follow(start, 0, 0);
}

/** Finds known values in any text: whole, in part, broken over lines, cut short or styled. */
export class SecretSearch {
  readonly #spellings: string[];
  readonly #pieces = new PieceIndex<string>();

  constructor(values: Iterable<string>) {
    this.#spellings = [...new Set([...values].flatMap((value) => [...spellingsOf(value)]))];
    for (const spelling of this.#spellings) this.#pieces.add(spelling, spelling);
  }

  get empty(): boolean {
    return this.#spellings.length === 0;
  }

  /** In order, and apart. A styled value gives a stretch for each run, without the sequences. */
  find(text: string): Stretch[] {
    if (this.empty) return [];
    const sequences = [...text.matchAll(SEQUENCES)];
    const found = this.#inPlain(text);
    if (sequences.length === 0) return merged(found);
    const places: number[] = [];
    let at = 0;
    for (const { index, 0: sequence } of [...sequences, { index: text.length, 0: "" }]) {
      while (at < index) places.push(at++);
      at += sequence.length;
    }
    for (const { start, end } of this.#inPlain(text.replace(SEQUENCES, ""))) {
      for (const place of places.slice(start, end)) found.push({ start: place, end: place + 1 });
    }
    return merged(found);
  }

  #inPlain(text: string): Stretch[] {
    const found = this.#runsOfPieces(text);
    /** A report also quotes single rows of the screen that it draws. */
    const fragments = new Set<string>();
    for (const value of this.#spellings) {
      if (value.length > LONGEST_FOLLOWED) continue;
      for (const start of occurrences(text, value.charAt(0))) {
        const end = start + sharedLength(text, start, value, 0);
        if (end - start === value.length) {
          const isWord = !inWord(text, start - 1) && !inWord(text, end);
          if (isWord || value.length >= SHORT) found.push({ start, end });
        } else if (value.length >= SHORT && !inWord(text, end)) {
          const isCut = text[end] === "…" && end - start >= SHORT - 1;
          const parts = brokenParts(text, value, start) ?? (isCut ? [{ start, end }] : []);
          found.push(...parts);
          for (const part of parts) fragments.add(text.slice(part.start, part.end));
        }
      }
    }
    for (const fragment of fragments) {
      if (fragment.length < SHORT - 1 || PLAIN_WORDS.test(fragment)) continue;
      for (const start of occurrences(text, fragment))
        found.push({ start, end: start + fragment.length });
    }
    return found;
  }

  #runsOfPieces(text: string): Stretch[] {
    const runs: (Stretch & { value: string })[] = [];
    this.#pieces.search(text, (start, value) => {
      const last = runs.at(-1);
      if (last && last.end >= start) last.end = start + PIECE;
      else runs.push({ start, end: start + PIECE, value });
    });
    return runs.filter(({ start, end, value }) => {
      const run = text.slice(start, end);
      if (!WORD_CHARACTER.test(run)) return false;
      return run.length >= Math.min(TELLING_WORDS, value.length * 0.7) || !PLAIN_WORDS.test(run);
    });
  }
}

export function merged(stretches: readonly Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
