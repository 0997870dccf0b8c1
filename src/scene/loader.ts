import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import { checkOptional, checkOptionNames, wrongArgument } from "../model/index.js";
import { builtinSceneRegistry } from "./builtin/registry.js";
import type { Scene, SceneConfig } from "./contract.js";
import { checkSceneEntry, chooseSources, DEFAULT_SCENES, type SceneEntry } from "./entries.js";
import { foreignOwner } from "./ownership.js";
import { checkScene } from "./results.js";
import { SceneError, type SceneErrorHandler, sceneFiles, warnOfSceneError } from "./scene-error.js";

export interface LoadOptions {
  /** What paths are relative to. The default is the working directory. */
  directory?: string;
  mode?: SceneConfig["_mode"];
  command?: readonly string[];
  /** Hears of a scene file that is left out. The default is a process warning. */
  onError?: SceneErrorHandler;
}

/** Builds the scenes that entries name. Later entries add properties to earlier ones. */
export async function loadScenes(
  entries: readonly SceneEntry[] = DEFAULT_SCENES,
  options: LoadOptions = {},
): Promise<Scene[]> {
  checkOptionNames("loadScenes", options, ["directory", "mode", "command", "onError"]);
  const { mode = "replay", command = [], onError = warnOfSceneError } = options;
  if (!Array.isArray(entries)) throw wrongArgument("loadScenes's entries", "an array", entries);
  checkOptional("directory", options.directory, "string");
  checkOptional("onError", onError, "function");
  if (mode !== "exec" && mode !== "replay") throw wrongArgument("mode", '"exec" or "replay"', mode);
  if (!Array.isArray(command) || command.some((word) => typeof word !== "string")) {
    throw wrongArgument("command", "an array of strings", command);
  }
  const directory = resolve(options.directory ?? ".");
  for (const entry of entries) checkSceneEntry(entry);

  const scenes: Scene[] = [];
  for (const [source, { properties, searched }] of await chooseSources(entries, directory)) {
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
