// Redaction reads a recording's frames three times and holds one at a time. The first pass applies the
// rules around each changed row, the second looks for pieces of what the first found, and the third
// writes. Both searches mark a character by its row, its offset and the frame since which it has stood
// there, which is how a find reaches back to the frames in which the secret was being typed.
import { type Snapshot, screenTopOf } from "../model/index.js";
import type { Find } from "./find.js";
import { linksOf } from "./mask-line.js";
import { type Passage, passagesAround } from "./passages.js";
import type { Redactor } from "./redactor.js";
import { type Row, RowHistory } from "./row-history.js";
import { RowMasks } from "./row-masks.js";

const KEPT_BYTES = 32 * 2 ** 20;

function placeIn(snapshot: Snapshot, index: number): string {
  const row = index - screenTopOf(snapshot);
  return `${row < 0 ? "scrollback" : `row ${row}`} at ${Math.round(snapshot.timestamp)} ms`;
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

/** Masks what the rules find in a series of screens, and pieces of that anywhere in it. */
export class ScreenMasker {
  readonly #redactor: Redactor;
  readonly #snapshots: () => Iterable<Snapshot>;
  readonly #masks = new RowMasks({ v: true });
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
    yield* this.#masks.apply(this.#snapshots(), this.#redactor);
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
      for (const { row, start, end } of passage.partsOf(find))
        this.#masks.mark(row, start, end, find.reason);
    }
  }
}
