import { aimed } from "../codegen/aim.js";
import { currentGrid } from "../model/index.js";
import type { InputAction } from "../session/index.js";
import { linksOf, type Target } from "../session/targets.js";
import type { StepCall } from "./calls.js";
import type { KeptSession } from "./kept-session.js";

/** Where an action of the mouse aims. */
export function targetsOf(input: InputAction): Target[] {
  if ("target" in input) return [input.target];
  if (input.type === "drag") return [input.from, input.to];
  return input.type === "scroll" && input.options?.at ? [input.options.at] : [];
}

export async function point(
  { keyboard, session }: KeptSession,
  { written, timeout }: StepCall,
  input: InputAction,
  signal: AbortSignal,
): Promise<void> {
  // Waited for outside the queue of inputs, so that other clients can go on.
  for (const target of targetsOf(input).map(linksOf)) {
    if (target)
      await session.perform({ type: "waitFor", target, options: { deadline: timeout, signal } });
  }
  await keyboard.inTurn(() => {
    // Once begun it goes on, so that no button is left down.
    signal.throwIfAborted();
    return keyboard.send(aimed(currentGrid(session.screen), written), input);
  });
}
