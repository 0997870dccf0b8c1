import { checkOptionNames } from "../../model/index.js";
import type { SceneConfig } from "../contract.js";

/** The properties that the shell scene takes. The other builtins have none of their own. */
export const SHELL_PROPERTIES = ["prompt", "promptPrefix", "continuation"];

/** An entry for all the builtins hands each one the shell's properties, so all of them allow those. */
export function checkConfig(owner: string, config: Partial<SceneConfig>): void {
  checkOptionNames(owner, config, [...SHELL_PROPERTIES, "_mode", "_command"]);
}
