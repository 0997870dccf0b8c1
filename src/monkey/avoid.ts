import { keysForText, parseKey } from "../emulator/index.js";
import { unlessThrown } from "../files/unless.js";
import type { Screen } from "../model/index.js";
import { isKey, type MonkeyStep, textOf } from "./inputs.js";
import { offersIn } from "./offers.js";

/** Programs often take each of these for the key after it. */
const SAME_BYTES: Record<string, string> = {
  ...{ "Ctrl+m": "Enter", "Ctrl+j": "Enter", "Ctrl+i": "Tab", "Ctrl+h": "Backspace" },
};

/** The same for every spelling of a key. */
const identity = (name: string): string | undefined =>
  unlessThrown(() => JSON.stringify(parseKey(SAME_BYTES[name] ?? name)));

/** The keys, labels and sizes that the monkey must leave alone. A word such as Delete is both. */
export class Avoided {
  readonly #keys: Set<string | undefined>;
  readonly #labels: RegExp | undefined;

  constructor(words: readonly string[]) {
    this.#keys = new Set(words.flatMap((word) => identity(word) ?? []));
    const labels = words.filter((word) => [...word].length > 1);
    const sources = labels.map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#labels = labels.length > 0 ? new RegExp(sources.join("|"), "i") : undefined;
  }

  /** A key that is offered under such a label is avoided from then on, since a hint may be hidden later. */
  learn(screen: Screen): void {
    if (
      !this.#labels ||
      !screen.lines.some((line) => this.#labels?.test(line.replace(/[[\]()<>]/g, "")))
    )
      return;
    for (const { key, label } of offersIn(screen.lines))
      if (this.#labels.test(label)) this.#keys.add(identity(key));
  }

  allows(step: MonkeyStep, screen: Screen): boolean {
    if (this.#keys.size === 0 && !this.#labels) return true;
    if ("click" in step) return !this.#labels?.test(screen.lines[step.click.row] ?? "");
    if (this.#labels?.test("resize" in step ? step.resize : (textOf(step) ?? ""))) return false;
    const keys = "press" in step ? [step.press] : [...new Set(keysForText(textOf(step) ?? ""))];
    if (keys.some((key) => this.#keys.has(identity(key)))) return false;
    const chooses = keys.some((key) =>
      isKey({ press: SAME_BYTES[key] ?? key }, "Enter", "Space", " "),
    );
    if (!chooses || !this.#labels || !screen.includes(this.#labels)) return true;
    // Text may move the selection before it chooses.
    return "press" in step && screen.getByText(this.#labels).highlighted().count() === 0;
  }
}
