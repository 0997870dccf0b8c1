import { dirname, parse, resolve } from "node:path";
import { readYaml } from "../files/read-yaml.js";
import type { YamlPosition, YamlValue } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { OPTIONS, sessionOptions } from "../script/parse-options.js";
import type { SessionOptions } from "../session/index.js";
import { fields, flag, list, Rule, type ValueOf, type Values } from "../steps/grammar.js";
import { checkNeeds, refuse } from "../steps/needs.js";
import { flatSteps, type Step, steps } from "../steps/step.js";
import { path, size, someText, theme } from "../steps/values.js";
import { withVariables } from "./variables.js";

/** One test, at one size and in one theme. */
export interface TestCase {
  /** With its size and theme, if the spec lists those. */
  name: string;
  position: YamlPosition;
  /** The size and the theme, as they stand in the names of its goldens. */
  variant: string[];
  options: SessionOptions;
  /** The shared opening steps, and then its own. */
  steps: Step[];
  skip: boolean;
}

/** Of sizes, and of themes. It keeps a small file from standing for millions of tests. */
const MAX_VARIANTS = 20;

function variants<Item>(
  item: Rule<{ label: string; options: Item }>,
  name: string,
  example: string,
) {
  return list(item, name, example)
    .nonEmpty(`the list needs ${name}`)
    .to((items, yaml) => {
      if (items.length > MAX_VARIANTS)
        yaml.fail(`there are more than ${MAX_VARIANTS} ${yaml.name}`);
      const twice = items.find(
        ({ label }, index) => items.findIndex((other) => other.label === label) < index,
      );
      return twice ? yaml.fail(`${quote(twice.label)} is given twice`) : items;
    });
}

const labelledSize = size.to((options) => ({
  label: `${options.columns}x${options.rows}`,
  options,
}));
const labelledTheme = new Rule(someText.schema, (yaml) => ({
  label: parse(someText.read(yaml)).name,
  options: { theme: theme.read(yaml) },
}));

const SETTINGS = withVariables({
  ...OPTIONS,
  record: path.about("A file to record the session to."),
  recordInput: flag.about("Whether the recording holds what was typed."),
  track: flag,
  sizes: variants(labelledSize, "a size", "[80x24, 120x40]").about("Runs at each of these sizes."),
  themes: variants(labelledTheme, "a theme", "[dark, light]").about(
    "Runs in each of these themes.",
  ),
});

const skip = flag.about("Leaves the test out, and counts it as skipped.");
const name = someText.about("What the test shows, unique in its file.");
const test = fields("name: …, then steps:", { name, steps, skip, ...SETTINGS }, [
  "name",
  "steps",
]).to((given, yaml) => ({ ...given, yaml }));

/** A test that gives an option of one group drops what the file gives of the other. */
const RIVALS = [
  [["command"], ["shell"]],
  [["sizes"], ["columns", "rows"]],
  [["themes"], ["theme"]],
] as const;

function settingsOf(given: Values<typeof SETTINGS>, yaml: YamlValue) {
  const settings = yaml.attempt(() => sessionOptions(given));
  for (const groups of RIVALS) {
    const [one, other] = groups.map((group) => group.find((key) => key in settings));
    if (one && other) yaml.fail(`give either ${one} or ${other}, not both`);
  }
  return settings;
}

type Settings = ReturnType<typeof settingsOf>;

function merge(shared: Settings, own: Settings): Settings {
  const kept = { ...shared };
  for (const [one, other] of RIVALS) {
    if (one.some((key) => key in own)) for (const key of other) delete kept[key];
    if (other.some((key) => key in own)) for (const key of one) delete kept[key];
  }
  return { ...kept, ...own, environment: { ...shared.environment, ...own.environment } };
}

function casesOf(
  { name, steps, skip = false, yaml, ...own }: ValueOf<typeof test>,
  shared: Settings,
  before: Step[],
): TestCase[] {
  const { sizes, themes, ...options } = merge(shared, settingsOf(own, yaml));
  if (!options.command && !options.shell)
    yaml.fail("give a command or a shell, here or at the top of the file");
  if (!steps.some(({ action }) => action.kind === "expect" || action.kind === "run")) {
    yaml.fail(
      `${quote(name)} expects nothing, so it would pass on any program. Add an expect step`,
    );
  }
  const all = [...before, ...steps];
  const pause = flatSteps(all).find(({ action }) => action.kind === "sleep");
  if (pause)
    refuse(pause, "sleep is for demos. Expect what you wait for, or use wait: { stable: 500 }");
  checkNeeds(all, options);
  const { position } = yaml;
  if (!options.workspace) options.cwd = resolve(dirname(position.file), options.cwd ?? "");
  return (sizes ?? [undefined]).flatMap((size) =>
    (themes ?? [undefined]).map((theme) => {
      const variant = [size, theme].flatMap((one) => one?.label ?? []);
      return {
        name: variant.length > 0 ? `${name} [${variant.join(", ")}]` : name,
        options: { ...options, ...size?.options, ...theme?.options },
        ...{ position, variant, steps: all, skip },
      };
    }),
  );
}

const KEYS = {
  ...SETTINGS,
  before: steps.about("Steps that open every test."),
  tests: list(test, "a test", "one test after each dash, with a name and steps").nonEmpty(
    "tests is empty",
  ),
};

export const spec = fields("command: [./program], then tests:", KEYS, ["tests"]).to(
  ({ tests, before = [], ...given }, yaml): TestCase[] => {
    const shared = settingsOf(given, yaml);
    const names = new Set<string>();
    return tests.flatMap((one) => {
      if (names.has(one.name)) one.yaml.fail(`another test is named ${quote(one.name)}`);
      names.add(one.name);
      return casesOf(one, shared, before);
    });
  },
);

export const readSpec = (file: string): TestCase[] => spec.read(readYaml(file, "a spec"));
