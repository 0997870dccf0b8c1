import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { checkOptionNames, didYouMean, quote } from "../model/index.js";
import { FileError } from "../recording/errors.js";
import { checkSceneEntry, DEFAULT_SCENES, type SceneEntry } from "../scene/loader.js";
import { foreignOwner } from "../scene/ownership.js";
import type { ConfigDocument, Place } from "./config-document.js";
import { completeSettings, type TerminalSettings } from "./settings.js";

const FILE_NAMES = [".ghostspec.yml", ".ghostspec.yaml", ".haruna.yml", ".haruna.yaml"];
const CHANNEL_PROPERTIES = { dump: ["dir", "path"], socket: ["path"] };

type Fields = Record<string, unknown>;

/** Paths are absolute. */
export interface ChannelEntry {
  name: keyof typeof CHANNEL_PROPERTIES;
  path?: string;
  dir?: string;
}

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
  const { ConfigDocument } = await import("./config-document.js");
  const document = new ConfigDocument(path);
  const directory = dirname(path);
  const root = mappingAt(document, [], document.value, ["channels", "scenes", "terminal"]);
  const defaults = basename(path).startsWith(".haruna.")
    ? [...DEFAULT_SCENES, ".haruna-scene/*.{ts,js}"]
    : DEFAULT_SCENES;
  return {
    directory,
    scenes: (root.scenes ?? null) === null ? defaults : scenesOf(document, root.scenes),
    terminal: terminalOf(document, root.terminal),
    channels: (warn) => channelsOf(document, root.channels, directory, warn),
  };
}

function search(directory: string): string | null {
  const path = FILE_NAMES.map((name) => join(directory, name)).find(existsSync);
  if (!path) return dirname(directory) === directory ? null : search(dirname(directory));
  const refusal = foreignOwner(path);
  if (!refusal) return path;
  throw new FileError(path, `refused, because it can run code and ${refusal}. See --config`);
}

function mappingAt(
  document: ConfigDocument,
  place: Place,
  value: unknown,
  keys?: string[],
): Fields {
  const owner = place.length > 0 ? quote(String(place[0])) : "The config";
  const fields = document.within(place, () => {
    if (typeof (value ?? {}) === "object" && !Array.isArray(value)) return (value ?? {}) as Fields;
    throw new TypeError(`${owner} must be a mapping of names to values`);
  });
  for (const key of keys ? Object.keys(fields) : []) {
    document.within([...place, key], () => checkOptionNames(owner, { [key]: true }, keys ?? []));
  }
  return fields;
}

function listAt(document: ConfigDocument, key: string, value: unknown): unknown[] {
  return document.within([key], () => {
    if (Array.isArray(value ?? [])) return (value ?? []) as unknown[];
    throw new TypeError(`${quote(key)} must be a list, with "- " before each entry`);
  });
}

function scenesOf(document: ConfigDocument, value: unknown): SceneEntry[] {
  return listAt(document, "scenes", value).map((item, index) =>
    document.within(["scenes", index], () => {
      const entry = expand(item) as SceneEntry;
      checkSceneEntry(entry);
      return entry;
    }),
  );
}

function terminalOf(document: ConfigDocument, value: unknown): TerminalSettings {
  const entries = Object.entries(mappingAt(document, ["terminal"], value)).map(([key, item]) =>
    document.within(["terminal", key], () => {
      const given = expand(item);
      const setting = typeof given === "string" && /^\d+$/.test(given) ? Number(given) : given;
      completeSettings({ [key]: setting });
      return [key, setting];
    }),
  );
  return Object.fromEntries(entries);
}

function channelsOf(
  document: ConfigDocument,
  value: unknown,
  directory: string,
  warn: (message: string) => void,
): ChannelEntry[] {
  const known = Object.keys(CHANNEL_PROPERTIES);
  return listAt(document, "channels", value).flatMap((item, index): ChannelEntry[] => {
    const place = ["channels", index];
    const fields = typeof item === "object" && item !== null ? (item as Fields) : { name: item };
    const text = (key: string): string =>
      document.within([...place, key], () => {
        const given = expand(fields[key]);
        if (typeof given === "string" && given !== "") return given;
        throw new TypeError(`The ${quote(key)} of a channel must be some text`);
      });
    const name = text("name") as ChannelEntry["name"];
    if (!known.includes(name)) {
      const hint = didYouMean(name, known) || ` The channels are ${known.join(" and ")}.`;
      warn(
        `${document.locate(place)}: there is no channel ${quote(name)}, so it is skipped.${hint}`,
      );
      return [];
    }
    mappingAt(document, place, fields, ["name", ...CHANNEL_PROPERTIES[name]]);
    if ("dir" in fields && "path" in fields) {
      throw new FileError(document.locate(place), 'give either "dir" or "path", not both');
    }
    const pathOf = (key: string, preset: string): string =>
      resolve(directory, key in fields ? text(key).replace(/^~(?=\/|$)/, homedir) : preset);
    return name === "dump" && !("path" in fields)
      ? [{ name, dir: pathOf("dir", ".ghostspec/dumps") }]
      : [{ name, path: pathOf("path", ".ghostspec/exec.sock") }];
  });
}

/** Variables are put in after parsing, so that their values stay text. */
function expand(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(expand);
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item)]));
  }
  if (typeof value !== "string") return value;
  return value.replace(/\$\{([A-Za-z_]\w*)(?::([^}]*))?\}/g, (_, name: string, preset?: string) => {
    const found = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    const text = found || (preset ?? found);
    if (text !== undefined) return text;
    throw new Error(`${name} is not set. Set it, or give a default as in \${${name}:default}`);
  });
}
