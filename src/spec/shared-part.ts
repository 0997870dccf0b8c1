// What the tests of a spec have in common: the top of its file, and of the files that it extends.
import { realpathSync } from "node:fs";
import { FileError } from "../files/errors.js";
import { displayPath } from "../files/paths.js";
import { readYaml } from "../files/read-yaml.js";
import { unlessThrown } from "../files/unless.js";
import { YamlError, type YamlValue } from "../files/yaml-value.js";
import { deferred, define } from "../script/definitions.js";
import { fields, type Values } from "../steps/grammar.js";
import { steps } from "../steps/step.js";
import { path } from "../steps/values.js";
import { Case } from "./cases.js";
import { merge, SETTINGS, type Settings, settingsOf } from "./settings.js";

const MAX_FILES = 20;

export const SHARED_KEYS = {
  extends: path.about("A file whose options, definitions and opening steps come before these."),
  ...SETTINGS,
  define,
  before: deferred(steps.about("Steps that open every test.")),
};

export const sharedFile = fields("command: [./program], then define:", SHARED_KEYS);

export interface SharedPart {
  settings: Settings;
  definitions: Record<string, YamlValue>;
  before: YamlValue[];
}

/** At the top of a file there is no case. */
export const outsideTests = (yaml: YamlValue): YamlValue => yaml.within({ fill: new Case().fill });

const identity = (file: string): string => unlessThrown(() => realpathSync(file)) ?? file;

function readExtended(file: string, place: YamlValue, chain: string[], onFile: OnFile): SharedPart {
  const names = [...chain, displayPath(file)];
  if (chain.some((one) => identity(one) === identity(file)))
    place.fail(`files extend each other in a circle: ${names.join(" → ")}`);
  if (chain.length > MAX_FILES) place.fail(`more than ${MAX_FILES} files extend each other`);
  onFile(file);
  let yaml: YamlValue;
  try {
    yaml = outsideTests(readYaml(displayPath(file), "a shared file"));
  } catch (error) {
    if (error instanceof YamlError || !(error instanceof FileError)) throw error;
    return place.fail(error.message);
  }
  if (yaml.isMap) yaml.map("").get("tests")?.fail("a file that a spec extends holds no tests");
  return sharedPartOf(sharedFile.read(yaml), yaml, onFile, chain);
}

/** Hears of each further file before it is read, so that `--watch` follows one that is broken too. */
export type OnFile = (path: string) => void;

export function sharedPartOf(
  { extends: extended, define = {}, before, ...given }: Values<typeof SHARED_KEYS>,
  yaml: YamlValue,
  onFile: OnFile,
  chain: string[] = [],
): SharedPart {
  const own = {
    settings: settingsOf(given, yaml),
    definitions: define,
    before: before ? [before] : [],
  };
  const place = yaml.map("").get("extends");
  if (!extended || !place) return own;
  const under = readExtended(extended, place, [...chain, yaml.position.file], onFile);
  return {
    settings: merge(under.settings, own.settings),
    definitions: { ...under.definitions, ...own.definitions },
    before: [...under.before, ...own.before],
  };
}
