import type { SceneFactory } from "../contract.js";
import { pagerScene } from "./pager.js";
import { promptScene } from "./prompt.js";
import { shellScene } from "./shell.js";

export const builtinSceneRegistry: ReadonlyMap<string, SceneFactory> = new Map([
  ["shell", shellScene],
  ["prompt", promptScene],
  ["pager", pagerScene],
]);
