import type { CallOf } from "./calls.js";
import { choose } from "./choose.js";
import type { KeptSession } from "./kept-session.js";
import { point } from "./point.js";
import type { Reply } from "./reply.js";
import { runLine } from "./run-line.js";
import { show } from "./show.js";
import { wait } from "./wait.js";

/** A program that starts may sleep on a file, a child or the network before it shows anything. */
const START_ASLEEP = 1000;

type Acting = CallOf<
  | "open"
  | "type"
  | "press"
  | "paste"
  | "click"
  | "scroll"
  | "resize"
  | "choose"
  | "run"
  | "wait"
  | "show"
>;

export async function act(kept: KeptSession, call: Acting, signal: AbortSignal): Promise<Reply> {
  const { keyboard } = kept;
  switch (call.verb) {
    case "open":
      return kept.reply({ asleep: START_ASLEEP, working: kept.session.deadline, signal });
    case "wait":
      return wait(kept, call, signal);
    case "run":
      return runLine(kept, call, signal);
    case "show":
      return show(kept, call, signal);
    case "type":
      await keyboard.inTurn(() => keyboard.type(call.text, call.variable));
      break;
    case "press":
      await keyboard.inTurn(() => keyboard.press(call.keys));
      break;
    case "paste":
      await keyboard.inTurn(() => keyboard.paste(call.text));
      break;
    case "click":
    case "scroll":
      await point(kept, call, signal);
      break;
    case "resize": {
      const { columns, rows } = call;
      const step = { resize: { cols: columns, rows } };
      await keyboard.inTurn(() => keyboard.send(step, { type: "resize", columns, rows }));
      break;
    }
    case "choose":
      await choose(kept, call, signal);
  }
  return kept.reply({ signal });
}
