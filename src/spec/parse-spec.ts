import { dirname, resolve } from "node:path";
import { readYaml } from "../files/read-yaml.js";
import type { YamlPosition, YamlScope, YamlValue } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { Definitions, deferred } from "../script/definitions.js";
import { withWorkspace } from "../script/parse-options.js";
import type { SessionOptions } from "../session/index.js";
import { fields, flag, list } from "../steps/grammar.js";
import { checkNeeds, refuse } from "../steps/needs.js";
import { flatSteps, type Step, steps } from "../steps/step.js";
import { someText } from "../steps/values.js";
import { Case, cases } from "./cases.js";
import { merge, SETTINGS, settingsOf } from "./settings.js";
import {
  type OnFile,
  outsideTests,
  SHARED_KEYS,
  type SharedPart,
  sharedPartOf,
} from "./shared-part.js";

/** One test, for one of its cases, at one size and in one theme. */
export interface TestCase {
  /** With its size and theme, if the spec lists those. */
  name: string;
  position: YamlPosition;
  /** The size and the theme, as they stand in the names of its goldens. */
  variant: string[];
  options: SessionOptions;
  /** The file that gives its command, beside which a program such as `./greet` lies. */
  commandFile: string;
  /** Where each line of its setup is written. */
  setupAt: YamlPosition[];
  /** The shared opening steps, and then its own. */
  steps: Step[];
  skip: boolean;
}

/** Counting each case, size and theme. */
const MAX_TESTS = 10_000;

const TEST_EXAMPLE = "name: …, then steps:";
const skip = flag.about("Leaves the test out, and counts it as skipped.");
const name = someText.about("What the test shows, unique in its file.");
const test = fields(TEST_EXAMPLE, { name, steps, skip, cases: deferred(cases), ...SETTINGS }, [
  "name",
  "steps",
]);

/** The steps that can fail on a program that does the wrong thing. */
const CHECKS = ["expect", "run", "exec"];

/** Reads the tests of one file. */
class TestReader {
  readonly #shared: SharedPart;
  readonly #definitions: Definitions;
  readonly #names = new Set<string>();
  readonly #tests: TestCase[] = [];
  /** The opening steps of every test that has no cases. */
  #plainOpening: Step[] | undefined;

  constructor(shared: SharedPart) {
    this.#shared = shared;
    this.#definitions = new Definitions(shared.definitions);
  }

  readAll(list: readonly YamlValue[]): TestCase[] {
    for (const yaml of list) {
      const keys = yaml.within({ fill: undefined }).map(TEST_EXAMPLE);
      const table = keys.get("cases");
      const namesItsCase = String(keys.get("name")?.scalar).includes("${case.");
      for (const row of table ? cases.read(table) : [new Case()]) {
        const suffix = table && !namesItsCase ? ` [${row.label}]` : "";
        this.#tests.push(...row.read(() => this.#read(yaml, row, suffix)));
        if (this.#tests.length > MAX_TESTS)
          yaml.fail(`the file stands for more than ${MAX_TESTS.toLocaleString("en")} tests`);
      }
    }
    this.#definitions.checkUnused();
    return this.#tests;
  }

  #opening(scope: YamlScope): Step[] {
    return this.#shared.before.flatMap((yaml) => steps.read(yaml.within(scope)));
  }

  #read(written: YamlValue, row: Case, suffix: string): TestCase[] {
    const scope = this.#definitions.scope(row.fill);
    if (!row.yaml) this.#plainOpening ??= this.#opening(scope);
    const opening = (!row.yaml && this.#plainOpening) || this.#opening(scope);
    const yaml = written.within(scope);
    const { name: given, steps, skip = false, cases: _, ...own } = test.read(yaml);
    const name = given + suffix;
    if (this.#names.has(name)) yaml.fail(`another test is named ${quote(name)}`);
    this.#names.add(name);
    const { files, setupAt, ...settings } = merge(this.#shared.settings, settingsOf(own, yaml));
    const { sizes, themes, ...options } = withWorkspace(settings.options);
    if (!options.command && !options.shell)
      yaml.fail("give a command or a shell, here or at the top of the file");
    if (!steps.some(({ action }) => CHECKS.includes(action.kind))) {
      yaml.fail(
        `${quote(name)} expects nothing, so it would pass on any program. Add an expect step`,
      );
    }
    const all = [...opening, ...steps];
    const pause = flatSteps(all).find(({ action }) => action.kind === "sleep");
    if (pause)
      refuse(pause, "sleep is for demos. Expect what you wait for, or use wait: { stable: 500 }");
    checkNeeds(all, options);
    const { position } = yaml;
    const { command: commandFile = position.file, cwd: cwdFile = position.file } = files;
    if (!options.workspace) options.cwd = resolve(dirname(cwdFile), options.cwd ?? "");
    return (sizes ?? [undefined]).flatMap((size) =>
      (themes ?? [undefined]).map((theme) => {
        const variant = [size, theme].flatMap((one) => one?.label ?? []);
        return {
          name: variant.length > 0 ? `${name} [${variant.join(", ")}]` : name,
          options: { ...options, ...size?.options, ...theme?.options },
          ...{ position, variant, commandFile, setupAt, steps: all, skip },
        };
      }),
    );
  }
}

const tests = list(deferred(test), "a test", "one test after each dash, with a name and steps");

export const spec = fields(
  "command: [./program], then tests:",
  { ...SHARED_KEYS, tests: tests.nonEmpty("tests is empty") },
  ["tests"],
);

export function readSpec(file: string, onFile: OnFile = () => {}): TestCase[] {
  const yaml = outsideTests(readYaml(file, "a spec"));
  const { tests, ...given } = spec.read(yaml);
  return new TestReader(sharedPartOf(given, yaml, onFile)).readAll(tests);
}
