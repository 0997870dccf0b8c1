import { createDetector, type Detector, type RedactionOptions } from "./detector.js";
import { type Find, mergeFinds } from "./find.js";
import {
  commandLine,
  isSecretField,
  type Json,
  nameOfField,
  nameOfItem,
  outlineOf,
  spelledBy,
} from "./json-fields.js";
import { type Finding, KnownSecrets } from "./known-secrets.js";
import { marker } from "./marker.js";
import { findCommandPasswords } from "./rules/commands.js";
import { unescaped } from "./rules/encoded.js";
import { findOf } from "./rules/values.js";

export type { Json };

const STYLING = /\x1b\[[\d;:]*[mK]/g;

/** Text without the colours that may split a secret, as `grep --color` does. */
export const unstyled = (text: string): string => text.replace(STYLING, "");

/**
 * Redacts one item. Show it everything with the `learn` methods before masking anything, so that
 * a secret recognised in one place is masked in all of them.
 */
export class Redactor {
  readonly known = new KnownSecrets();
  readonly countFrame: () => void;
  readonly #detect: Detector;

  private constructor(detect: Detector, { onProgress }: RedactionOptions) {
    this.#detect = detect;
    let frames = 0;
    this.countFrame = () => onProgress?.(++frames);
  }

  static async create(options: RedactionOptions = {}): Promise<Redactor> {
    return new Redactor(await createDetector(options), options);
  }

  get findings(): Finding[] {
    return this.known.findings();
  }

  /** Applies the rules, and remembers what they find. */
  scan(text: string, placeOf: (find: Find) => string): Find[] {
    const finds = this.#detect(text);
    for (const find of finds) {
      this.known.add(text.slice(find.start, find.end), find, () => placeOf(find));
    }
    return finds;
  }

  learnText(text: string, place: string): void {
    this.scan(unstyled(text), () => place);
  }

  /** Text with nothing to mask comes back as it is. Other text also loses its colours. */
  maskText(text: string): string {
    const plain = unstyled(text);
    const finds = mergeFinds([...this.#detect(plain), ...this.known.findIn(plain)]);
    if (finds.length === 0) return text;
    const kept = finds.map(
      (find, index) => plain.slice(finds[index - 1]?.end ?? 0, find.start) + marker(find.reason),
    );
    return kept.join("") + plain.slice(finds.at(-1)?.end);
  }

  learnLink(link: string, place: string): void {
    this.learnText(unescaped(link), place);
  }

  maskLink(link: string): string {
    const plain = unescaped(link);
    const masked = this.maskText(plain);
    return this.maskText(masked === plain ? link : masked);
  }

  /** A field's name, the fields beside it or the flag before an argument can tell of a secret. */
  learnJson(value: Json, place: string): void {
    this.#learnFields(value, place, "");
    if (typeof value !== "object" || value === null || Array.isArray(value)) return;
    const outline = outlineOf(value);
    for (const find of this.#detect(outline)) {
      const secret = spelledBy(outline.slice(find.start, find.end));
      if (secret && find.kind !== "word") this.known.add(secret, find, () => place);
    }
  }

  #learnFields(value: Json, place: string, name: string): void {
    if (isSecretField(name, value)) {
      this.known.add(String(value), findOf(0, String(value)), () => place);
    }
    if (typeof value === "string") this.learnText(value, place);
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries())
        this.#learnFields(item, place, nameOfItem(value, index, name));
      this.learnText(commandLine(value).join(" "), place);
    } else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Object.entries(value)) {
        this.learnText(key, place);
        this.#learnFields(item, place, nameOfField(value, key, name));
      }
    }
  }

  maskJson<Value extends Json>(value: Value): Value {
    return this.#maskJson(value, "") as Value;
  }

  #maskJson(value: Json, name: string): Json {
    if (isSecretField(name, value)) return marker("secret");
    if (typeof value === "string") return this.maskText(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const words = commandLine(value);
      const finds = mergeFinds([...findCommandPasswords(words.join(" "))]);
      let [next, end] = [0, -1];
      return value.map((item, index) => {
        const start = end + 1;
        end = start + (words[index]?.length ?? 0);
        while ((finds[next]?.end ?? Infinity) <= start) next++;
        const masked = this.#maskJson(item, nameOfItem(value, index, name));
        // A password too short to be known elsewhere is still told by the words before it.
        const find = finds[next];
        return find && find.start < end && masked === item ? marker(find.reason) : masked;
      });
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        this.maskText(key),
        this.#maskJson(item, nameOfField(value, key, name)),
      ]),
    );
  }
}
