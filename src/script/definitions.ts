// `define` names a list of steps, and `use` stands for it. They are replaced as the YAML is read, so
// each step keeps the place where it was written.
import type { YamlScope, YamlValue } from "../files/yaml-value.js";
import { didYouMean, quote } from "../model/index.js";
import { dictionary, Rule } from "../steps/grammar.js";
import { steps } from "../steps/step.js";

/** Ten definitions that each use the next ten times stand for ten billion steps. */
const MAX_ITEMS = 100_000;
const MAX_DEPTH = 20;

/** A value that is read later, once its scope is known. */
export const deferred = ({ schema }: Rule<unknown>): Rule<YamlValue> =>
  new Rule(schema, (yaml) => yaml);

export const define = dictionary(deferred(steps), "{ save: [{ press: Ctrl+s }] }").about(
  "Lists of steps by name, for use: name.",
);

/** The definitions of one file, and the count of what it has been expanded to. */
export class Definitions {
  readonly #lists: ReadonlyMap<string, YamlValue>;
  readonly #used = new Set<string>();
  #items = 0;

  constructor(lists: Record<string, YamlValue> = {}) {
    this.#lists = new Map(Object.entries(lists));
  }

  /** In which `use` is replaced. `chain` names the definitions that are being read. */
  scope(fill?: YamlScope["fill"], chain: readonly string[] = []): YamlScope {
    return { fill, splice: (item) => this.#splice(item, fill, chain) };
  }

  /** Reads those that nothing has used. One that wants a case may make no sense without it. */
  checkUnused(): void {
    for (const [name, list] of this.#lists) {
      if (this.#used.has(name)) continue;
      let wantsCase = false;
      const fill = (text: string): string => {
        wantsCase ||= text.includes("${case.");
        return text;
      };
      try {
        steps.read(list.within(this.scope(fill, [name])));
      } catch (error) {
        if (!wantsCase) throw error;
      }
    }
  }

  #splice(item: YamlValue, fill: YamlScope["fill"], chain: readonly string[]): YamlValue[] {
    if (++this.#items > MAX_ITEMS)
      item.fail(
        `the file stands for more than ${MAX_ITEMS.toLocaleString("en")} steps and list items`,
      );
    const keys = item.isMap ? item.map("") : undefined;
    const use = keys?.get("use");
    if (!keys || !use) return [item];
    for (const [key, value] of keys) {
      if (key !== "use") value.fail(`a step does one thing. Put a "- " before ${key}.`);
    }
    const name = use.word();
    const list = this.#lists.get(name) ?? use.fail(this.#unknown(name));
    if (chain.includes(name)) {
      const circle = [...chain.slice(chain.indexOf(name)), name].join(" → ");
      use.fail(`definitions use each other in a circle: ${circle}`);
    }
    if (chain.length >= MAX_DEPTH) use.fail(`definitions are nested more than ${MAX_DEPTH} deep`);
    this.#used.add(name);
    const inner = list.within(this.scope(fill, [...chain, name]));
    const items = inner.list("a step", "one step a line, each after a dash");
    return items.length > 0 ? items : list.fail(`${quote(name)} has no steps`);
  }

  #unknown(name: string): string {
    const known = [...this.#lists.keys()];
    const hint = didYouMean(name, known) || ` Add it at the top of the file, under define:`;
    return `${quote(name)} is not defined.${hint}`;
  }
}
