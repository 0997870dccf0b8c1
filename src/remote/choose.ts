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
  await keyboard.whileWanted(signal, () => {
    keyboard.prepare();
    const options = { deadline: Math.min(REPAINT, deadline), signal };
    return journal.record({ choose: label }, () => scenes.choose(label, options));
  });
}
