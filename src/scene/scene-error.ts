import { escapeControls, quote } from "../model/index.js";
import type { Scene } from "./contract.js";

/** The file that each loaded scene came from. */
export const sceneFiles = new WeakMap<Scene, string>();

export function nameOf(scene: Scene): string {
  const className = scene.constructor?.name;
  const fallback = className && className !== "Object" ? className : `priority ${scene.priority}`;
  return sceneFiles.get(scene) ?? scene.name ?? fallback;
}

export class SceneError extends Error {
  override readonly name = "SceneError";
  readonly scene: string;

  constructor(scene: string, what: string, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const oneLine = escapeControls(reason.trim().replace(/\s*\n\s*/g, " "));
    super(`Scene ${quote(scene)} ${what}: ${oneLine}`, { cause });
    this.scene = scene;
  }
}

export type SceneErrorHandler = (error: SceneError) => void;

export const warnOfSceneError: SceneErrorHandler = (error) => process.emitWarning(error);
