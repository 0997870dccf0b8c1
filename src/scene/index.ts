export { type AttachedScenes, attachScenes, type EventWait } from "./attach.js";
export { pagerScene } from "./builtin/pager.js";
export { promptScene } from "./builtin/prompt.js";
export { builtinSceneRegistry } from "./builtin/registry.js";
export { shellScene } from "./builtin/shell.js";
export { CompositeScene } from "./composite.js";
export type {
  Answer,
  EncodedInput,
  InputAction,
  Keyboard,
  PendingQuestion,
  QuestionOption,
  Scene,
  SceneConfig,
  SceneContinuation,
  SceneEvent,
  SceneFactory,
  SceneInput,
  TraceEntry,
} from "./contract.js";
export type { SceneEntry } from "./entries.js";
export { type LoadOptions, loadScenes } from "./loader.js";
export { message, messageContaining, messageMatching, simplifyTraceContent } from "./matchers.js";
export { traceScene } from "./trace.js";
