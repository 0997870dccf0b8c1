import type { Find } from "./find.js";
import { findKeyLines, KEY } from "./private-keys.js";

/** No run of this many characters of a secret is left anywhere. */
const PIECE = 8;
/** A secret shorter than a piece is looked for as a whole word, unless it is shorter than this. */
const SHORTEST = 6;
/** Of a longer value, only this much is recognised out of its context. */
const LONGEST = 65_536;
const WORD = new RegExp(
  String.raw`(?<![^\s"'=:@,;()])[^\s"'=:@,;()]{${SHORTEST},${PIECE - 1}}(?![^\s"'=:@,;()])`,
  "g",
);
const MORE_TOKEN = /\w*/y;

/** What was found, without the secret. */
export interface Finding {
  reason: string;
  /** Where it was first seen whole. */
  place: string;
}

type Origin = Pick<Find, "reason" | "kind">;

/** The secrets found so far, so that they are recognised in part and out of context. */
export class KnownSecrets {
  readonly #findings = new Map<string, Finding & Pick<Find, "kind">>();
  readonly #pieces = new Map<string, Origin>();
  readonly #words = new Map<string, Origin>();
  /** The last piece of each token. */
  readonly #endings = new Set<string>();

  #holdsKey = false;

  get empty(): boolean {
    return this.#pieces.size + this.#words.size === 0;
  }

  add(value: string, { reason, kind }: Origin, place: () => string): void {
    if (this.#findings.has(value)) return;
    this.#findings.set(value, { reason, kind, place: place() });
    this.#holdsKey ||= reason === KEY.reason;
    if (kind !== "path") this.#index(value.replace(/^[a-z]+:\/\//, ""), { reason, kind });
  }

  /** Learns more of the secrets that no screen shows whole. */
  follow(text: string): void {
    for (const { start, end } of this.#keyLinesIn(text)) this.#index(text.slice(start, end), KEY);
    if (this.#endings.size === 0) return;
    // In a field that scrolls sideways, each view of a token overlaps the last.
    for (let start = 0; start + PIECE < text.length; start++) {
      const piece = text.slice(start, start + PIECE);
      if (!this.#endings.has(piece)) continue;
      MORE_TOKEN.lastIndex = start + PIECE;
      const more = MORE_TOKEN.exec(text)?.[0] ?? "";
      const origin = this.#pieces.get(piece);
      if (more && origin) this.#index(piece + more, { reason: origin.reason, kind: "token" });
      start += more.length;
    }
  }

  /** Where the text holds a piece of a secret. */
  findIn(text: string): Find[] {
    const finds: Find[] = [];
    for (let start = 0; this.#pieces.size > 0 && start + PIECE <= text.length; start++) {
      const origin = this.#pieces.get(text.slice(start, start + PIECE));
      if (!origin) continue;
      const last = finds.at(-1);
      if (last && last.end >= start) Object.assign(last, origin, { end: start + PIECE });
      else finds.push({ start, end: start + PIECE, ...origin });
    }
    for (const find of this.#keyLinesIn(text)) finds.push(find);
    for (const { index, 0: word } of this.#words.size > 0 ? text.matchAll(WORD) : []) {
      const origin = this.#words.get(word);
      if (origin) finds.push({ start: index, end: index + word.length, ...origin });
    }
    return finds;
  }

  /** One for each secret, in the order found. The stages of typing one, and a key's lines, count once. */
  findings(): Finding[] {
    const values = [...this.#findings].filter(([, { kind }]) => kind !== "path").map(([v]) => v);
    values.sort();
    const stages = new Set(values.filter((value, index) => values[index + 1]?.startsWith(value)));
    const whole = [...this.#findings].flatMap(([value, found]) => (stages.has(value) ? [] : found));
    return whole
      .filter(({ reason }, index) => reason !== KEY.reason || whole[index - 1]?.reason !== reason)
      .map(({ reason, place }) => ({ reason, place }));
  }

  /** A pager shows the middle of a key with neither end, so once there is one, such lines count. */
  #keyLinesIn(text: string): Iterable<Find> {
    return this.#holdsKey ? findKeyLines(text) : [];
  }

  #index(value: string, origin: Origin): void {
    if (value.length >= SHORTEST && value.length < PIECE) this.#words.set(value, origin);
    for (let start = 0; start + PIECE <= Math.min(value.length, LONGEST); start++) {
      const piece = value.slice(start, start + PIECE);
      if (!this.#pieces.has(piece) && piece.trim().length > PIECE / 2)
        this.#pieces.set(piece, origin);
    }
    if (origin.kind === "token" && value.length >= PIECE) this.#endings.add(value.slice(-PIECE));
  }
}
