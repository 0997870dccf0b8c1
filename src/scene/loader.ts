import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import { checkOptionNames, didYouMean, quote } from "../model/index.js";
import { BUILTIN_PROPERTIES, builtinSceneRegistry } from "./builtin/registry.js";
import type { Scene, SceneConfig } from "./contract.js";
import { foreignOwner } from "./ownership.js";
import { checkScene } from "./results.js";
import { SceneError, type SceneErrorHandler, sceneFiles, warnOfSceneError } from "./scene-error.js";

/** `builtin`, a builtin's name, a file, a glob, `!` and one of those, or one with properties. */
export type SceneEntry = string | { type?: string; src?: string; [property: string]: unknown };

export interface LoadOptions {
  /** What paths are relative to. The default is the working directory. */
  directory?: string;
  mode?: SceneConfig["_mode"];
  command?: readonly string[];
  /** Hears of a scene file that is left out. The default is a process warning. */
  onError?: SceneErrorHandler;
}

export const DEFAULT_SCENES: readonly SceneEntry[] = [
  "builtin",
  ".ghostspec-scene/*.{ts,js,mts,mjs}",
];

const NOT_A_SCENE = /\.(?:d|test|spec)\.[cm]?[jt]s$/;

type Properties = Record<string, unknown>;

interface Wanted {
  properties: Properties;
  /** Only a glob led to it. */
  searched: boolean;
}

const isPath = (name: string): boolean => /[/.*]/.test(name);

/** Throws for an entry that is wrong whatever files exist. */
export function checkSceneEntry(entry: SceneEntry): void {
  const { name, properties, isFile } = parse(entry);
  if (isFile) return;
  const names = ["builtin", ...builtinSceneRegistry.keys()];
  if (!names.includes(name)) {
    const hint = didYouMean(name, names) || ` Give ${names.join(", ")} or a file.`;
    throw new TypeError(`There is no scene ${quote(name)}.${hint}`);
  }
  const chosen = builtinsNamed(name);
  const known = chosen.flatMap((one) => BUILTIN_PROPERTIES[one] ?? []);
  const [stray] = Object.keys(properties);
  if (known.length === 0 && stray !== undefined) {
    throw new TypeError(`The ${name} scene has no options, so ${quote(stray)} does not apply.`);
  }
  checkOptionNames(`The ${name} scene`, properties, known);
  for (const one of chosen) {
    builtinSceneRegistry.get(one)?.({ ...properties, _mode: "replay", _command: [] });
  }
}

/** Builds the scenes that entries name. Later entries add properties to earlier ones. */
export async function loadScenes(
  entries: readonly SceneEntry[] = DEFAULT_SCENES,
  options: LoadOptions = {},
): Promise<Scene[]> {
  checkOptionNames("loadScenes", options, ["directory", "mode", "command", "onError"]);
  const { mode = "replay", command = [], onError = warnOfSceneError } = options;
  const directory = resolve(options.directory ?? ".");
  for (const entry of entries) checkSceneEntry(entry);

  const scenes: Scene[] = [];
  for (const [source, { properties, searched }] of await choose(entries, directory)) {
    const config = { ...properties, _mode: mode, _command: [...command] };
    const builtin = builtinSceneRegistry.get(source);
    if (builtin) {
      scenes.push(builtin(config));
      continue;
    }
    const name = relative(directory, source);
    try {
      if (!existsSync(source)) throw new Error("the file does not exist");
      const refusal = searched ? foreignOwner(source) : null;
      if (refusal) throw new Error(`${refusal}. Name it in the config to run it anyway`);
      const scene = checkScene((await importFactory(source))(config));
      sceneFiles.set(scene, name);
      scenes.push(scene);
    } catch (error) {
      onError(new SceneError(name, "was not loaded", error));
    }
  }
  return scenes;
}

function parse(entry: SceneEntry) {
  if (typeof entry === "string") {
    const name = entry.replace(/^!/, "");
    return { name, properties: {}, excluded: name !== entry, isFile: isPath(name) };
  }
  const { type, src, ...properties } = entry ?? {};
  const name = src ?? type;
  if (typeof name !== "string" || name === "" || (type !== undefined && src !== undefined)) {
    throw new TypeError('A scene is a name, or has either a "type" or a "src".');
  }
  return { name, properties, excluded: false, isFile: src !== undefined || isPath(name) };
}

function builtinsNamed(name: string): string[] {
  return name === "builtin" ? [...builtinSceneRegistry.keys()] : [name];
}

/** By builtin name or absolute path. An exclusion holds wherever it stands in the list. */
async function choose(
  entries: readonly SceneEntry[],
  directory: string,
): Promise<Map<string, Wanted>> {
  const wanted = new Map<string, Wanted>();
  const unwanted: string[] = [];
  for (const entry of entries) {
    const { name, properties, excluded, isFile } = parse(entry);
    const { sources, searched } = isFile
      ? await filesNamed(name, directory)
      : { sources: builtinsNamed(name), searched: false };
    if (excluded) unwanted.push(...sources);
    for (const source of sources) {
      const before = wanted.get(source);
      wanted.set(source, {
        properties: { ...before?.properties, ...properties },
        searched: searched && (before?.searched ?? true),
      });
    }
  }
  for (const source of unwanted) wanted.delete(source);
  return wanted;
}

async function filesNamed(pattern: string, directory: string) {
  const path = resolve(directory, pattern);
  if (!/[*?{[]/.test(pattern) || existsSync(path)) return { sources: [path], searched: false };
  const { glob } = await import("tinyglobby");
  const found = await glob(pattern, { cwd: directory, absolute: true, expandDirectories: false });
  return { sources: found.filter((file) => !NOT_A_SCENE.test(file)).sort(), searched: true };
}

async function importFactory(path: string): Promise<(config: SceneConfig) => unknown> {
  const { createJiti } = await import("jiti");
  const own = createRequire(import.meta.url).resolve;
  const jiti = createJiti(import.meta.url, {
    // Its cache would be code in a folder that other users can write to.
    fsCache: false,
    // A scene can import ghostspec even where that is installed globally.
    alias: {
      "ghostspec/scene": own("ghostspec/scene"),
      "ghostspec/recording": own("ghostspec/recording"),
      ghostspec: own("ghostspec"),
    },
  });
  const factory = await jiti.import(path, { default: true });
  if (typeof factory === "function") return factory as (config: SceneConfig) => unknown;
  throw new TypeError("its default export must be a function that returns a scene");
}
