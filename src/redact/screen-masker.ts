import {
  type Glyph,
  glyphsOf,
  type Line,
  lineFromGlyphs,
  type RunStyle,
  runsOf,
  type Snapshot,
  screenTopOf,
  styleOf,
} from "../model/index.js";
import type { Find } from "./find.js";
import { fittedMarker } from "./marker.js";
import { type Passage, passagesAround } from "./passages.js";
import type { Redactor } from "./redactor.js";
import { type Row, RowHistory, standsSince } from "./row-history.js";

/** The secret's own style could hide the marker, or carry a link. */
const MARKER_STYLE: RunStyle = { v: true };

const KEPT_BYTES = 32 * 2 ** 20;

function linksOf({ content, detail }: Line): string[] {
  if (typeof content === "string" && !detail?.tail) return [];
  return [...runsOf(content), ...(detail?.tail ?? [])].flatMap((run) => styleOf(run)?.link ?? []);
}

/** Names one character for as long as it stands in its place. */
const lifeOf = (row: Row, offset: number): number => standsSince(row, offset) * 2 ** 20 + offset;

function placeIn(snapshot: Snapshot, index: number): string {
  const row = index - screenTopOf(snapshot);
  return `${row < 0 ? "scrollback" : `row ${row}`} at ${Math.round(snapshot.timestamp)} ms`;
}

function withMaskedRows({ details: given, ...rest }: Snapshot, rows: Row[]): Snapshot {
  const lines = rest.lines.slice();
  let details = given?.slice();
  for (let index = 0; index < rows.length; index++) {
    const line = rows[index]?.masked;
    if (!line) continue;
    lines[index] = line.content;
    if (line.detail) details ??= lines.map(() => null);
    if (details) details[index] = line.detail;
  }
  return details?.some(Boolean) ? { ...rest, lines, details } : { ...rest, lines };
}

function* passagesIn(snapshots: Iterable<Snapshot>): Iterable<Passage> {
  const history = new RowHistory();
  for (const snapshot of snapshots) {
    const { rows, changed } = history.advance(snapshot);
    yield* passagesAround(rows, changed, snapshot.cols);
  }
}

/** Looks for secrets on screens that will not be kept. */
export function learnScreens(
  redactor: Redactor,
  snapshots: Iterable<Snapshot>,
  place: string,
): void {
  for (const { text } of passagesIn(snapshots)) redactor.scan(text, () => place);
}

/**
 * Masks a series of screens. A character that is ever part of a secret is masked for as long as
 * it stands in its place, which covers the frames in which the secret is being typed or erased.
 */
export class ScreenMasker {
  readonly #redactor: Redactor;
  readonly #snapshots: () => Iterable<Snapshot>;
  /** By row id, then by `lifeOf`: the reason. */
  readonly #masks = new Map<number, Map<number, string>>();
  /** What `learn` read, if it is small enough to keep, which saves one reading of the screens. */
  #kept: Passage[] | undefined;

  /** `snapshots` is read up to three times, so that no more than one frame is held. */
  constructor(redactor: Redactor, snapshots: () => Iterable<Snapshot>) {
    this.#redactor = redactor;
    this.#snapshots = function* () {
      for (const snapshot of snapshots()) {
        redactor.countFrame();
        yield snapshot;
      }
    };
  }

  learn(room = KEPT_BYTES): void {
    this.#kept = [];
    const redactor = this.#redactor;
    const history = new RowHistory();
    let title: string | undefined;
    for (const snapshot of this.#snapshots()) {
      const { rows, changed } = history.advance(snapshot);
      for (const passage of passagesAround(rows, changed, snapshot.cols)) {
        const placeOf = (find: Find): string =>
          placeIn(snapshot, passage.partsOf(find)[0]?.index ?? 0);
        this.#mark(passage, redactor.scan(passage.text, placeOf));
        redactor.known.follow(passage.text);
        room -= passage.size;
        if (room < 0) this.#kept = undefined;
        this.#kept?.push(passage);
      }
      for (const index of changed) {
        for (const link of linksOf((rows[index] as Row).line)) {
          redactor.learnLink(link, `a link in ${placeIn(snapshot, index)}`);
        }
      }
      if (snapshot.title && snapshot.title !== title) {
        redactor.learnText(snapshot.title, `the title at ${Math.round(snapshot.timestamp)} ms`);
      }
      title = snapshot.title;
    }
  }

  *masked(): Iterable<Snapshot> {
    this.#markKnownSecrets();
    const history = new RowHistory();
    let title = { given: "", masked: "" };
    let anyMasked = false;
    for (const snapshot of this.#snapshots()) {
      const { rows, changed } = history.advance(snapshot);
      for (const index of changed) {
        const row = rows[index] as Row;
        const line = this.#maskRow(row);
        if (line === row.line) continue;
        row.masked = line;
        anyMasked = true;
      }
      const masked = anyMasked ? withMaskedRows(snapshot, rows) : { ...snapshot };
      if (snapshot.title) {
        if (snapshot.title !== title.given) {
          title = { given: snapshot.title, masked: this.#redactor.maskText(snapshot.title) };
        }
        masked.title = title.masked;
      }
      yield masked;
    }
  }

  #markKnownSecrets(): void {
    const { known } = this.#redactor;
    const passages = this.#kept ?? passagesIn(this.#snapshots());
    this.#kept = undefined;
    if (known.empty) return;
    for (const passage of passages) this.#mark(passage, known.findIn(passage.text));
  }

  #mark(passage: Passage, finds: Find[]): void {
    for (const find of finds) {
      for (const { row, start, end } of passage.partsOf(find)) {
        const masks = this.#masks.get(row.id) ?? new Map<number, string>();
        this.#masks.set(row.id, masks);
        for (let offset = start; offset < end; offset++) {
          const life = lifeOf(row, offset);
          if (!masks.has(life)) masks.set(life, find.reason);
        }
      }
    }
  }

  #maskRow(row: Row): Line {
    const masks = this.#masks.get(row.id);
    const links = new Map(linksOf(row.line).map((link) => [link, this.#redactor.maskLink(link)]));
    let touched = [...links].some(([link, masked]) => link !== masked);
    if (!masks && !touched) return row.line;

    const glyphs: Glyph[] = [];
    let covered = { cells: 0, reason: "" };
    const closeMarker = (): void => {
      for (const text of fittedMarker(covered.reason, covered.cells)) {
        glyphs.push({ text, wide: false, style: MARKER_STYLE });
      }
      covered = { cells: 0, reason: "" };
    };
    let offset = 0;
    for (const glyph of glyphsOf(row.line)) {
      let reason: string | undefined;
      for (const end = offset + glyph.text.length; offset < end; offset++) {
        if (offset < row.text.length) reason ??= masks?.get(lifeOf(row, offset));
      }
      if (reason) {
        covered = { cells: covered.cells + (glyph.wide ? 2 : 1), reason };
        touched = true;
        continue;
      }
      if (covered.cells > 0) closeMarker();
      const link = links.get(glyph.style?.link ?? "");
      glyphs.push(link ? { ...glyph, style: { ...glyph.style, link } } : glyph);
    }
    closeMarker();
    return touched ? lineFromGlyphs(glyphs, row.line.detail) : row.line;
  }
}
