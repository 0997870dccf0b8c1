import { frameRows, gridOf } from "../model/index.js";
import { Recording } from "../recording/index.js";
import type { Entry } from "../recording/types.js";
import { encodeRecording } from "../recording/writer.js";
import type { Json, Redactor } from "../redact/redactor.js";
import type { Session } from "../session/index.js";
import { refuse } from "../steps/needs.js";
import { flatSteps, type Step } from "../steps/step.js";
import { secretValue } from "../steps/verbs/secret.js";

/**
 * Keeps what `secret` steps type out of all that is printed or stored. A session already leaves the
 * keys out, so this is for a program that echoes them.
 */
export class Secrets {
  readonly values: readonly string[];
  readonly #redactor: Redactor;
  /** Rows as a report draws them, each with its masked form. */
  readonly #rows = new Map<string, string>();

  private constructor(values: readonly string[], redactor: Redactor) {
    this.values = values;
    this.#redactor = redactor;
    for (const value of values) redactor.addSecret(value);
  }

  /** `null` if the steps type none. A variable that is not set fails here, before anything runs. */
  static async of(steps: readonly Step[]): Promise<Secrets | null> {
    const values = flatSteps(steps).flatMap((step) => {
      try {
        return step.action.kind === "secret" ? secretValue(step.action.variable) : [];
      } catch (error) {
        return refuse(step, (error as Error).message);
      }
    });
    if (values.length === 0) return null;
    const { Redactor } = await import("../redact/redactor.js");
    return new Secrets(values, await Redactor.create());
  }

  isIn(text: string): boolean {
    return this.#redactor.known.findIn(text).length > 0;
  }

  /** Call it when a step has failed. Only the grid knows that two rows hold one secret. */
  async learnScreen(session: Session): Promise<void> {
    const shown = session.emulator.createSampler().take();
    const { ScreenMasker } = await import("../redact/screen-masker.js");
    const masker = new ScreenMasker(this.#redactor, () => [shown]);
    masker.learn();
    const [masked = shown] = masker.masked();
    const hidden = frameRows(gridOf(masked));
    for (const [index, row] of frameRows(gridOf(shown)).entries()) {
      if (row !== hidden[index]) this.#rows.set(row, hidden[index] ?? "");
    }
  }

  mask(text: string): string {
    return this.#redactor.maskText(this.#maskRows(text));
  }

  /** The same dump with masked frames, and no bytes of output or input. */
  async maskDump(dump: Uint8Array): Promise<Buffer> {
    const { RecordingMasker } = await import("../redact/recording-masker.js");
    const open = (bytes: Uint8Array) => Recording.fromBytes(bytes, "the recording");
    const original = await open(dump);
    const entries = Array.from(original.entries(), (entry) => this.#maskMarker(entry));
    const recording = await open(encodeRecording(original.header, entries));
    const masker = new RecordingMasker(this.#redactor, recording, []);
    masker.learn();
    return encodeRecording(masker.header(), masker.entries());
  }

  #maskRows(text: string): string {
    return [...this.#rows].reduce(
      (rest, [row, masked]) => rest.replaceAll(row, () => masked),
      text,
    );
  }

  /** A trace's markers hold reports. */
  #maskMarker(entry: Entry): Entry {
    if (entry.type !== "marker" || entry.data === undefined) return entry;
    const revive = (_: string, value: Json): Json =>
      typeof value === "string" ? this.#maskRows(value) : value;
    return { ...entry, data: JSON.parse(JSON.stringify(entry.data), revive) };
  }
}
