// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables of a spec look like that
// `cases` makes a test for each row of a table, in which `${case.NAME}` stands for the row's value.
import { YamlError, type YamlScope, type YamlValue } from "../files/yaml-value.js";
import { abbreviate, didYouMean, quote } from "../model/index.js";
import { list, Rule } from "../steps/grammar.js";

const NAME = /^[A-Za-z_][\w-]*$/;
const REFERENCE = /\$(\$\{case\.)|\$\{\s*(cases?\.[^}]*)(\}?)/gi;
const WHOLE = /^\$\{case\.([\w-]+)\}$/;
/** Of all the text that one row puts into longer texts. */
const MAX_CHARACTERS = 256 * 1024;

const EXAMPLE = "{ key: Up, shows: tea }";

/** One row of the table, or with no `yaml`, the lack of one. */
export class Case {
  readonly #values: ReadonlyMap<string, YamlValue>;
  readonly #used = new Set<string>();
  #characters = 0;

  constructor(readonly yaml?: YamlValue) {
    this.#values = yaml?.map(EXAMPLE) ?? new Map();
    if (yaml && this.#values.size === 0) yaml.fail(`a case needs values, as in ${EXAMPLE}`);
    for (const [name, value] of this.#values) {
      if (!NAME.test(name))
        value.fail(`${quote(name)} cannot be a name. Use letters, digits, _ and -`);
    }
  }

  /** Its values, for a test whose name does not tell its cases apart. */
  get label(): string {
    return Array.from(this.#values.values(), ({ source }) => abbreviate(source)).join(", ");
  }

  /** A reference that is a whole value may stand for a number, a list or a map. */
  readonly fill: NonNullable<YamlScope["fill"]> = (text, place) => {
    const [, whole] = WHOLE.exec(text) ?? [];
    if (whole) return this.#valueOf(whole, place);
    return text.replace(REFERENCE, (written, escaped?: string) => {
      if (escaped) return escaped;
      const [, name] =
        WHOLE.exec(written) ?? place.fail(`write ${quote(written)} as \${case.NAME}`);
      const value = this.#valueOf(name ?? "", place).word();
      this.#characters += value.length;
      if (this.#characters > MAX_CHARACTERS) place.fail("this case fills in over 256 KiB of text");
      return value;
    });
  };

  /** Reads a test for this row. A fault in a step says which row led to it. */
  read<Result>(read: () => Result): Result {
    let result: Result;
    try {
      result = read();
    } catch (error) {
      if (error instanceof YamlError && this.yaml)
        error.message += ` (in the case at ${this.yaml.place})`;
      throw error;
    }
    // A value that nothing reads is an expectation that nothing checks.
    for (const [name, value] of this.#values) {
      if (!this.#used.has(name)) value.fail(`the test never uses \${case.${name}}`);
    }
    return result;
  }

  #valueOf(name: string, place: YamlValue): YamlValue {
    if (!this.yaml) {
      const advice = `To mean the text, write $\${case.${name}}`;
      return place.fail(`\${case.${name}} can only stand in a test that has cases. ${advice}`);
    }
    const hint = (): string => didYouMean(name, [...this.#values.keys()]);
    const value = this.#values.get(name) ?? place.fail(`the case has no ${quote(name)}.${hint()}`);
    this.#used.add(name);
    return value;
  }
}

const row = new Rule({ type: "object", minProperties: 1 }, (yaml) => new Case(yaml));

export const cases = list(row, "a case", `[${EXAMPLE}]`)
  .nonEmpty("cases is empty, so the test would never run")
  .about("Makes a test for each row. ${case.NAME} stands for the row's value.");
