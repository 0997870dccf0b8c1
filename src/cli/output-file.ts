import { extname } from "node:path";
import { AtomicFile, type Content, piecesOf } from "../files/atomic-write.js";
import { type FileKind, kindMatching, refuseOtherKind } from "../files/own-kind.js";
import { DUMP } from "../recording/kinds.js";
import { heedSignals } from "./signals.js";

/** The longest stretch of work between two looks for a signal, unless one piece takes longer. */
const TURN_MS = 20;

const SPEC = kindMatching("a ghostspec spec", /^(?=.*\b(command|shell|extends):).*^tests:/ms);
const TEST = kindMatching("a ghostspec test", /["']ghostspec["'/]/);
/** Where the name leaves the kind of a file open. A `.gif` is a picture, and a `.yml` may be anything. */
const KINDS: Record<string, FileKind> = {
  ".yml": SPEC,
  ".yaml": SPEC,
  ".ts": TEST,
  ".mts": TEST,
  ".dump": DUMP,
  ".html": kindMatching("a ghostspec player", /^<!doctype html>.*<link rel="icon" href="data:,">/s),
};

/**
 * Writes a command's output, whole or not at all. A signal is heard between two pieces, and leaves
 * the path as it was. `finish` may wrap the commit.
 */
export async function writeOutputFile(
  path: string,
  content: Content | Iterable<Content>,
  finish = (commit: () => void): void => commit(),
): Promise<void> {
  const kind = KINDS[extname(path).toLowerCase()];
  if (kind) refuseOtherKind(path, kind);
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
