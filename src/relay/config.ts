import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { FileError } from "../files/errors.js";
import type { YamlValue } from "../files/yaml-value.js";
import { checkSceneEntry, DEFAULT_SCENES, type SceneEntry } from "../scene/entries.js";
import { foreignOwner } from "../scene/ownership.js";
import { type ChannelEntry, channelOf } from "./channel-entries.js";
import { completeSettings, type TerminalSettings } from "./settings.js";
import { expanded } from "./variables.js";

const FILE_NAMES = [".ghostspec.yml", ".ghostspec.yaml", ".haruna.yml", ".haruna.yaml"];

/** Stops aliases that nest or refer to themselves. */
const MAX_SCENE_VALUES = 1000;

export interface Config {
  /** What paths are relative to: the file's directory, or without a file the working one. */
  directory: string;
  scenes: readonly SceneEntry[];
  terminal: TerminalSettings;
  /** Read only when wanted, so that their variables need not be set for `dump`. */
  channels(warn: (message: string) => void): ChannelEntry[];
}

/** Reads the named file, or else the nearest one in `from` or above it. */
export async function loadConfig(named?: string, from = process.cwd()): Promise<Config> {
  const path = named === undefined ? search(from) : resolve(from, named);
  if (path === null) {
    return { directory: from, scenes: DEFAULT_SCENES, terminal: {}, channels: () => [] };
  }
  const { readYaml } = await import("../files/read-yaml.js");
  const directory = dirname(path);
  const keys = ["channels", "scenes", "terminal"];
  const root = given(readYaml(path, "the config"))?.map("channels: [dump]", keys);
  const [channels, scenes, terminal] = keys.map((key) => given(root?.get(key)));
  const defaults = basename(path).startsWith(".haruna.")
    ? [...DEFAULT_SCENES, ".haruna-scene/*.{ts,js}"]
    : DEFAULT_SCENES;
  return {
    directory,
    scenes: scenes?.list("a scene", "[builtin]").map(sceneOf) ?? defaults,
    terminal: terminal ? terminalOf(terminal) : {},
    channels: (warn) =>
      channels?.list("a channel", "[dump]").flatMap((item) => channelOf(item, directory, warn)) ??
      [],
  };
}

/** A key with nothing after it counts as left out. */
function given(value: YamlValue | undefined): YamlValue | undefined {
  return value?.scalar === null ? undefined : value;
}

function search(directory: string): string | null {
  const path = FILE_NAMES.map((name) => join(directory, name)).find(existsSync);
  if (!path) return dirname(directory) === directory ? null : search(dirname(directory));
  const refusal = foreignOwner(path);
  if (!refusal) return path;
  throw new FileError(path, `refused, because it can run code and ${refusal}. See --config`);
}

function sceneOf(item: YamlValue): SceneEntry {
  let count = 0;
  const plain = (value: YamlValue): unknown => {
    if (++count > MAX_SCENE_VALUES) item.fail(`a scene is limited to ${MAX_SCENE_VALUES} values`);
    if (value.isList) return value.list("an item", "").map(plain);
    if (!value.isMap) return typeof value.scalar === "string" ? expanded(value) : value.scalar;
    return Object.fromEntries(Array.from(value.map(""), ([key, inner]) => [key, plain(inner)]));
  };
  const entry = plain(item) as SceneEntry;
  item.attempt(() => checkSceneEntry(entry));
  return entry;
}

function terminalOf(terminal: YamlValue): TerminalSettings {
  const entries = Array.from(terminal.map("{ cols: 80 }"), ([key, value]) => {
    const text = expanded(value);
    const isNumber = /^\d+$/.test(text) || typeof value.scalar === "number";
    const setting = isNumber ? Number(text) : text;
    value.attempt(() => completeSettings({ [key]: setting }));
    return [key, setting];
  });
  return Object.fromEntries(entries);
}
