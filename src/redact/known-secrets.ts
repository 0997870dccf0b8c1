import type { Find } from "./find.js";
import { PIECE, PieceIndex } from "./piece-index.js";
import { findKeyLines, KEY } from "./rules/private-keys.js";

/** A secret shorter than a piece is looked for as a whole word, unless it is shorter than this. */
const SHORTEST = 6;
/** Of a longer value, only this much is recognised out of its context. */
const LONGEST = 65_536;
const MORE_TOKEN = /[\w-]*/y;
const WORD_CHARACTER = /[\p{L}\d]/u;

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
  readonly #pieces = new PieceIndex<Origin>();
  readonly #words = new Map<string, Origin>();
  /** The last piece of each token. */
  readonly #endings = new PieceIndex<Origin>();
  #holdsKey = false;

  get empty(): boolean {
    return this.#pieces.size + this.#words.size === 0;
  }

  add(value: string, { reason, kind }: Origin, place: () => string): void {
    if (this.#findings.has(value)) return;
    this.#findings.set(value, { reason, kind, place: place() });
    this.#holdsKey ||= reason === KEY.reason;
    if (kind === "path" || kind === "word") return;
    this.#index(value.replace(/^[a-z]+:\/\//, ""), { reason, kind });
  }

  /** Learns more of the secrets that no screen shows whole. */
  follow(text: string): void {
    for (const { start, end } of this.#keyLinesIn(text)) this.#index(text.slice(start, end), KEY);
    // In a field that scrolls sideways, each view of a token overlaps the last.
    let covered = 0;
    this.#endings.search(text, (start, origin) => {
      if (start < covered) return;
      MORE_TOKEN.lastIndex = start + PIECE;
      covered = start + (MORE_TOKEN.exec(text)?.[0].length ?? 0);
      if (covered > start) this.#index(text.slice(start, covered + PIECE), origin);
    });
  }

  /** Where the text holds a piece of a secret. */
  findIn(text: string): Find[] {
    const finds: Find[] = [];
    this.#pieces.search(text, (start, { reason, kind }) => {
      const last = finds.at(-1);
      if (!last || last.end < start) finds.push({ start, end: start + PIECE, reason, kind });
      else [last.end, last.reason] = [start + PIECE, reason];
    });
    for (const find of this.#keyLinesIn(text)) finds.push(find);
    for (let start = 0; this.#words.size > 0 && start < text.length; start++) {
      if (WORD_CHARACTER.test(text.charAt(start - 1))) continue;
      for (let end = start + SHORTEST; end < start + PIECE && end <= text.length; end++) {
        const origin = this.#words.get(text.slice(start, end));
        if (origin && !WORD_CHARACTER.test(text.charAt(end))) finds.push({ start, end, ...origin });
      }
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
    this.#pieces.add(value.slice(0, LONGEST), origin);
    if (origin.kind === "token") this.#endings.add(value.slice(-PIECE), origin);
  }
}
