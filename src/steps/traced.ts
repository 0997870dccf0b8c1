import { escapeControls } from "../model/index.js";
import type { SessionAction } from "../session/index.js";
import type { Step } from "./step.js";

/** Any other verb counts as an input, whose label `redact` takes out. */
const KINDS: Record<string, SessionAction["kind"]> = {
  expect: "assertion",
  wait: "wait",
  sleep: "wait",
};

/** How a trace lists a step: as its author wrote it, but without the steps inside it. */
export function tracedAs({ action, source }: Step): Omit<SessionAction, "site"> {
  const { kind: type } = action;
  // A marker sends nothing, so it must not end the input before it.
  if (action.kind === "marker") return { kind: "wait", type, label: action.label };
  const written = action.kind === "run" ? `run: ${action.command}` : source;
  const label = escapeControls(written.replace(/^\{\s*(.*?)\s*\}$/, "$1"));
  return { kind: KINDS[type] ?? "input", type, label };
}
