import { locatorAt } from "../codegen/aim.js";
import { linksOf, placeOf, type Target } from "../codegen/steps.js";
import { defined } from "../files/unless.js";
import { currentGrid } from "../model/index.js";
import { CallError, type CallOf, checkRegex } from "./calls.js";
import type { KeptSession } from "./kept-session.js";

/** Waits outside the queue of inputs, so that other clients can go on. */
async function aim(kept: KeptSession, call: CallOf<"click" | "scroll">, signal: AbortSignal) {
  const { text, regex, pane, highlighted, nth, row, column, timeout } = call;
  checkRegex(regex);
  const where = defined({ pane, text, regex, highlighted, nth });
  const located = text !== undefined || regex !== undefined || pane !== undefined;
  if (located && row === undefined && column === undefined) {
    await kept.session.perform({
      type: "waitFor",
      target: linksOf(where),
      options: { deadline: timeout, signal },
    });
    return where;
  }
  const narrows = Object.keys(where).length > 0;
  if (!narrows && row !== undefined && column !== undefined) return { row, column };
  if (call.verb === "scroll" && !narrows && (row ?? column) === undefined) return undefined;
  throw new CallError(`${call.verb} takes text, or else both a row and a column`);
}

export async function point(
  kept: KeptSession,
  call: CallOf<"click" | "scroll">,
  signal: AbortSignal,
) {
  const target: Target | undefined = await aim(kept, call, signal);
  const { keyboard, session } = kept;
  const options = defined({ count: call.count, modifiers: call.modifiers });
  await keyboard.inTurn(() => {
    const at = target && placeOf(target);
    const saved = target && locatorAt(currentGrid(session.screen), target);
    if (call.verb === "scroll") {
      const { direction } = call;
      const step = { scroll: defined({ direction, ...options, at: saved }) };
      return keyboard.send(step, { type: "scroll", direction, options: { ...options, at } });
    }
    const buttons = defined({ ...options, button: call.button });
    const step = { click: { ...saved, ...buttons } };
    return keyboard.send(step, { type: "click", target: at ?? [], options: buttons });
  });
}
