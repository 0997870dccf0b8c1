import { frameRows, gridOf, type Snapshot } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import { LiveRedactor } from "../redact/live-redactor.js";
import { RecordingMasker } from "../redact/recording-masker.js";
import { type Json, Redactor } from "../redact/redactor.js";

/** What one session may tell. Without redaction it tells all, but still stores no password. */
export class Privacy {
  readonly #redactor: LiveRedactor;
  readonly #redacts: boolean;
  readonly #passwords = new Set<string>();

  private constructor(redactor: LiveRedactor, redacts: boolean) {
    this.#redactor = redactor;
    this.#redacts = redacts;
  }

  static async create(redacts: boolean): Promise<Privacy> {
    return new Privacy(await LiveRedactor.create(), redacts);
  }

  addPassword(value: string): void {
    if (value === "") return;
    this.#passwords.add(value);
    this.#redactor.addSecret(value);
  }

  text(text: string): string {
    return this.#redacts ? this.#redactor.text(text) : text;
  }

  data<Value extends object>(value: Value): Value {
    return this.#redacts ? (this.#redactor.json(value as Json) as Value) : value;
  }

  screen(snapshot: Snapshot): Snapshot {
    return this.#redacts ? this.#redactor.screen(snapshot) : snapshot;
  }

  /** A report draws the screen in a frame, where only the grid knows that two rows hold one secret. */
  report(message: string, shown: Snapshot): string {
    const masked = frameRows(gridOf(this.screen(shown)));
    const inner = (row = ""): string => row.slice(row.indexOf("│"));
    const replaced = frameRows(gridOf(shown)).reduce(
      (text, row, index) =>
        row === masked[index] ? text : text.replaceAll(inner(row), () => inner(masked[index])),
      message,
    );
    return this.text(replaced);
  }

  /** The same text, unless it holds something that no file may. */
  storable(text: string): string {
    if (this.#redacts) return this.#redactor.text(text);
    return [...this.#passwords].reduce((rest, value) => rest.replaceAll(value, "*"), text);
  }

  storableScreen(snapshot: Snapshot): Snapshot {
    return this.#guardsFiles ? this.#redactor.screen(snapshot) : snapshot;
  }

  async storableDump(dump: Uint8Array): Promise<Uint8Array> {
    if (!this.#guardsFiles) return dump;
    const redactor = await Redactor.create();
    for (const value of this.#passwords) redactor.addSecret(value);
    const masker = new RecordingMasker(
      redactor,
      await Recording.fromBytes(dump, "the session"),
      [],
    );
    masker.learn();
    return encodeRecording(masker.header(), masker.entries());
  }

  get #guardsFiles(): boolean {
    return this.#redacts || this.#passwords.size > 0;
  }
}
