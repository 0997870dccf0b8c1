import { isSecretField } from "./assignments.js";
import { createDetector, type Detector, type RedactionOptions } from "./detector.js";
import { type Find, mergeFinds } from "./find.js";
import { type Finding, KnownSecrets } from "./known-secrets.js";
import { MARKERS, marker } from "./marker.js";

const STYLING = /\x1b\[[\d;:]*[mK]/g;
const FIELD: Pick<Find, "reason" | "kind"> = { reason: "secret", kind: "secret" };

export type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

/** Text without the colours that may split a secret, as `grep --color` does. */
export const unstyled = (text: string): string => text.replace(STYLING, "");

function decoded(link: string): string {
  return link.replace(/%([2-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

function isSecretValue(name: string, value: Json): boolean {
  if (typeof value !== "string" && typeof value !== "number") return false;
  return isSecretField(name, String(value).replace(MARKERS, ""));
}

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
    this.learnText(decoded(link), place);
  }

  maskLink(link: string): string {
    const plain = decoded(link);
    const masked = this.maskText(plain);
    return this.maskText(masked === plain ? link : masked);
  }

  /** A field's name, or the flag before an argument, can tell that a value is secret. */
  learnJson(value: Json, place: string, name = ""): void {
    if (isSecretValue(name, value)) this.known.add(String(value), FIELD, () => place);
    if (typeof value === "string") this.learnText(value, place);
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.learnJson(item, place, flag(value, index));
    } else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Object.entries(value)) {
        this.learnText(key, place);
        this.learnJson(item, place, key);
      }
    }
  }

  maskJson<Value extends Json>(value: Value): Value {
    return this.#maskJson(value, "") as Value;
  }

  #maskJson(value: Json, name: string): Json {
    if (isSecretValue(name, value)) return marker(FIELD.reason);
    if (typeof value === "string") return this.maskText(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      return value.map((item, index) => this.#maskJson(item, flag(value, index)));
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.maskText(key), this.#maskJson(item, key)]),
    );
  }
}

function flag(items: Json[], index: number): string {
  const before = items[index - 1];
  return typeof before === "string" && /^--[\w-]+$/.test(before) ? before : "";
}
