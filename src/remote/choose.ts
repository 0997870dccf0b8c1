import { decodeInput, type InputEvent } from "../emulator/input-events.js";
import type { KeptSession } from "./kept-session.js";

/** How long a `choose` whose turn has come may hold up other inputs, if its question has gone. */
const REPAINT = 150;

export async function choose(
  kept: KeptSession,
  label: string,
  timeout: number | undefined,
  signal: AbortSignal,
) {
  const { session, scenes, keyboard, journal } = kept;
  const deadline = timeout ?? session.deadline;
  // Waited for out here, so that other clients can go on, and their inputs are not taken for this.
  await session.until(scenes.offer(label), { deadline, signal });
  await keyboard.inTurn(async () => {
    keyboard.prepare();
    const { current } = journal;
    const options = { deadline: Math.min(REPAINT, deadline), signal };
    const sent: InputEvent[] = [];
    const leave = session.live.subscribe({ input: ({ data }) => void decodeInput(data, sent) });
    try {
      await journal.record({ choose: label }, () => scenes.choose(label, options));
    } catch (error) {
      // Paging through a menu in vain has moved its highlight, which later steps depend on.
      const press = sent.flatMap((event) => (event.type === "key" ? event.key : []));
      if (journal.current !== current) journal.current.input = { press };
      throw error;
    } finally {
      leave();
    }
  });
}
