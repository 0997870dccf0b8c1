import { checkOptionNames, isRecord, wrongArgument } from "../../model/index.js";
import type { SceneConfig } from "../contract.js";

/** The properties that the shell scene takes. The other builtins have none of their own. */
export const SHELL_PROPERTIES = ["prompt", "promptPrefix", "continuation"];

/** A config from the loader may hold the properties of other scenes, so only one by hand is strict. */
export function checkConfig(
  owner: string,
  config: Partial<SceneConfig>,
  names: readonly string[] = [],
): void {
  if (!isRecord(config)) throw wrongArgument(`${owner}'s config`, "an object", config);
  if (config._mode === undefined) checkOptionNames(owner, config, [...names, "_mode", "_command"]);
}
