import type { SceneFactory } from "../contract.js";
import { SHELL_PROPERTIES } from "./config.js";
import { pagerScene } from "./pager.js";
import { promptScene } from "./prompt.js";
import { shellScene } from "./shell.js";

export const builtinSceneRegistry: ReadonlyMap<string, SceneFactory> = new Map([
  ["shell", shellScene],
  ["prompt", promptScene],
  ["pager", pagerScene],
]);

/** What each builtin takes from the config, so that a misspelt property is not ignored. */
export const BUILTIN_PROPERTIES: Record<string, readonly string[]> = {
  shell: SHELL_PROPERTIES,
};
