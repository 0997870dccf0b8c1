import type { Session, SessionOptions } from "../session/index.js";
import type { MonkeyStep } from "./inputs.js";
import type { Symptom } from "./symptoms.js";
import type { Target } from "./target.js";
import { DEAF, Trial } from "./trial.js";

export interface Replayed {
  /** In this run's own words, which may quote other text than the first sighting did. */
  symptom: Symptom;
  /** Those that it took for the symptom to show. */
  steps: MonkeyStep[];
  /** The lines of the screen then. */
  lines: string[];
  /** The program had ended with a code or a signal. */
  failedExit: boolean;
}

/** Plays steps to a new start of the program, and tells whether the symptom came again. */
export async function replay(
  target: Target,
  { group, cause }: Symptom,
  steps: readonly MonkeyStep[],
  signal: AbortSignal,
  changes?: SessionOptions,
  watch?: (session: Session) => void,
): Promise<Replayed | undefined> {
  const trial = await Trial.start(target, signal, changes, watch);
  const shows = async (thorough = false): Promise<Symptom | undefined> =>
    (await trial.symptoms(thorough)).find((symptom) => symptom.group === group);
  try {
    let shown = await shows();
    for (const step of steps) {
      if (shown || trial.ended || signal.aborted) break;
      if (!trial.allows(step)) continue;
      await trial.send(step);
      shown = await shows();
    }
    if (!shown && cause === DEAF && !trial.ended) await trial.probe();
    const symptom = signal.aborted ? undefined : (shown ?? (await shows(true)));
    if (!symptom) return undefined;
    const { session } = trial;
    const { exit } = session.peek();
    const lines = session.screen.lines.map((line) => session.secrets.mask(line));
    return { symptom, steps: trial.steps, lines, failedExit: !!exit && exit.code !== 0 };
  } finally {
    await trial.end();
  }
}
