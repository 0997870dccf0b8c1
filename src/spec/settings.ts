// The options of a test: those of a shared file, under the spec's, under its own.
import { parse } from "node:path";
import type { YamlValue } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { OPTIONS, sessionOptions, setupPositions } from "../script/parse-options.js";
import { flag, list, Rule, type Values } from "../steps/grammar.js";
import { path, size, someText, theme } from "../steps/values.js";
import { withVariables } from "./variables.js";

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

export const SETTINGS = withVariables({
  ...OPTIONS,
  record: path.about("A file to record the session to."),
  recordInput: flag.about("Whether the recording holds what was typed."),
  track: flag,
  sizes: variants(labelledSize, "a size", "[80x24, 120x40]").about("Runs at each of these sizes."),
  themes: variants(labelledTheme, "a theme", "[dark, light]").about(
    "Runs in each of these themes.",
  ),
});

/** A test that gives an option of one group drops what the file gives of the other. */
const RIVALS = [
  [["command"], ["shell"]],
  [["sizes"], ["columns", "rows"]],
  [["themes"], ["theme"]],
] as const;

export function settingsOf(given: Values<typeof SETTINGS>, yaml: YamlValue) {
  const options = yaml.attempt(() => sessionOptions(given));
  for (const groups of RIVALS) {
    const [one, other] = groups.map((group) => group.find((key) => key in options));
    if (one && other) yaml.fail(`give either ${one} or ${other}, not both`);
  }
  // A path is relative to the file that it is written in.
  const { file } = yaml.position;
  const files: { command?: string; cwd?: string } = {
    ...(options.command && { command: file }),
    ...(options.cwd && { cwd: file }),
  };
  return { options, files, setupAt: setupPositions(yaml) };
}

export type Settings = ReturnType<typeof settingsOf>;

/** Variables and setup lines add up. Any other option replaces the one under it. */
export function merge(under: Settings, over: Settings): Settings {
  const [kept, own] = [{ ...under.options }, over.options];
  for (const [one, other] of RIVALS) {
    if (one.some((key) => key in own)) for (const key of other) delete kept[key];
    if (other.some((key) => key in own)) for (const key of one) delete kept[key];
  }
  const setup = (kept.setup || own.setup) && [...(kept.setup ?? []), ...(own.setup ?? [])];
  const environment = { ...kept.environment, ...own.environment };
  return {
    options: { ...kept, ...own, environment, ...(setup && { setup }) },
    files: { ...under.files, ...over.files },
    setupAt: [...under.setupAt, ...over.setupAt],
  };
}
