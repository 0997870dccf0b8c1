import { AtomicFile, type Content, piecesOf } from "../files/atomic-write.js";
import { heedSignals } from "./signals.js";

/** The longest stretch of work between two looks for a signal, unless one piece takes longer. */
const TURN_MS = 20;

/**
 * Writes a command's output, whole or not at all. A signal is heard between two pieces, and leaves
 * the path as it was. `finish` may wrap the commit.
 */
export async function writeOutputFile(
  path: string,
  content: Content | Iterable<Content>,
  finish = (commit: () => void): void => commit(),
): Promise<void> {
  const file = new AtomicFile(path);
  try {
    let due = performance.now() + TURN_MS;
    for (const piece of piecesOf(content)) {
      file.write(piece);
      if (performance.now() < due) continue;
      await heedSignals();
      due = performance.now() + TURN_MS;
    }
    await heedSignals();
    finish(() => file.commit());
  } finally {
    file.discard();
  }
  await heedSignals();
}
