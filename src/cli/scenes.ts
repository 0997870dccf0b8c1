import type { Config } from "../relay/config.js";
import { loadScenes, type Scene, type SceneConfig } from "../scene/index.js";
import { warn } from "./errors.js";

/** The builtin and the user's scenes, as the config chooses them. */
export function configuredScenes(
  { scenes, directory }: Config,
  mode: SceneConfig["_mode"],
  command: readonly string[],
  onError = ({ message }: Error): void => warn(message),
): Promise<Scene[]> {
  return loadScenes(scenes, { directory, mode, command, onError });
}
