import { frameRows, gridOf, type Snapshot } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import { LiveRedactor } from "../redact/live-redactor.js";
import { RecordingMasker } from "../redact/recording-masker.js";
import { type Json, Redactor } from "../redact/redactor.js";
import { maskDump } from "../secrets/dump.js";
import { Secrets } from "../secrets/index.js";
import { maskSnapshot } from "../secrets/snapshot.js";

/**
 * What one session may tell: `redact`'s rules, on top of what the session knows to be secret.
 * Without redaction its replies tell all, but no file gets what is known.
 */
export class Privacy {
  /** The session's, once that has opened. */
  secrets = new Secrets([]);
  readonly #redactor: LiveRedactor | null;

  private constructor(redactor: LiveRedactor | null) {
    this.#redactor = redactor;
  }

  static async create(redacts: boolean): Promise<Privacy> {
    return new Privacy(redacts ? await LiveRedactor.create() : null);
  }

  text(text: string): string {
    return this.#redactor ? this.storable(text) : text;
  }

  data<Value extends object>(value: Value): Value {
    return (this.#redactor?.json(this.secrets.maskData(value) as Json) ?? value) as Value;
  }

  screen(snapshot: Snapshot): Snapshot {
    return this.#redactor ? this.storableScreen(snapshot) : snapshot;
  }

  /** A report draws the screen in a frame, where only the grid knows that two rows hold one find. */
  report(message: string, shown: Snapshot): string {
    const [drawn = [], masked = []] = [
      maskSnapshot(shown, this.secrets),
      this.storableScreen(shown),
    ].map((snapshot) => frameRows(gridOf(snapshot)).map((row) => row.slice(row.indexOf("│"))));
    const replaced = drawn.reduce(
      (text, row, index) =>
        row === masked[index] ? text : text.replaceAll(row, () => masked[index] ?? ""),
      message,
    );
    return this.storable(replaced);
  }

  /** The same text, unless it holds something that no file may. */
  storable(text: string): string {
    const masked = this.secrets.mask(text);
    return this.#redactor?.text(masked) ?? masked;
  }

  storableScreen(snapshot: Snapshot): Snapshot {
    const masked = maskSnapshot(snapshot, this.secrets);
    return this.#redactor?.screen(masked) ?? masked;
  }

  async storableDump(dump: Uint8Array): Promise<Uint8Array> {
    const known = maskDump(dump, this.secrets);
    if (!this.#redactor) return known;
    const recording = await Recording.fromBytes(known, "the session");
    const masker = new RecordingMasker(await Redactor.create(), recording, []);
    masker.learn();
    return encodeRecording(masker.header(), masker.entries());
  }
}
