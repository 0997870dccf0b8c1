import type { Snapshot } from "../model/index.js";
import type { RedactionOptions } from "./detector.js";
import { type Json, Redactor } from "./redactor.js";
import { ScreenMasker } from "./screen-masker.js";

const PLACE = "a reply";

/**
 * Redacts what a running terminal shows, one piece at a time. It remembers every secret that it
 * has seen, so keep one for as long as the terminal lives.
 */
export class LiveRedactor {
  readonly #redactor: Redactor;

  private constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  static async create(options: RedactionOptions = {}): Promise<LiveRedactor> {
    return new LiveRedactor(await Redactor.create(options));
  }

  /** Rows of a screen that were wrapped are not joined here: use `screen` and print its result. */
  text(text: string): string {
    this.#redactor.learnText(text, PLACE);
    return this.#redactor.maskText(text);
  }

  json<Value extends Json>(value: Value): Value {
    this.#redactor.learnJson(value, PLACE);
    return this.#redactor.maskJson(value);
  }

  /** The same screen with a marker in the cells of each secret, so that nothing moves. */
  screen(snapshot: Snapshot): Snapshot {
    const masker = new ScreenMasker(this.#redactor, () => [snapshot]);
    masker.learn();
    const [masked] = masker.masked();
    return masked as Snapshot;
  }
}
