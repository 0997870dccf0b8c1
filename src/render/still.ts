import {
  checkSize,
  currentGrid,
  freezeGrid,
  type Grid,
  gridOf,
  isScreen,
  type Screen,
  type Snapshot,
} from "../model/index.js";
import { ownersSecrets } from "../secrets/index.js";

/** One moment of a terminal. */
export type Still = Screen | Snapshot;

function isSnapshot(value: unknown): value is Snapshot {
  const { cols, lines, cursor } = Object(value) as Partial<Snapshot>;
  return typeof cols === "number" && Array.isArray(lines) && typeof cursor?.y === "number";
}

export function isStill(value: unknown): value is Still {
  return isScreen(value) || isSnapshot(value);
}

export function checkStill(caller: string, still: Still): void {
  if (isStill(still)) return;
  throw new TypeError(
    `${caller} takes a screen or a snapshot, such as session.screen or recording.at(0)`,
  );
}

/** What it shows now, less its secrets: a live screen may change while a renderer loads. */
export function stillGrid(caller: string, still: Still): Grid {
  checkStill(caller, still);
  if (!isScreen(still)) checkSize(still.cols, still.rows);
  const grid = isScreen(still) ? freezeGrid(currentGrid(still)) : gridOf(still);
  return ownersSecrets(still)?.grid(grid) ?? grid;
}

export function titleOf(still: Still): string | undefined {
  const title = isScreen(still) ? undefined : still.title;
  return ownersSecrets(still)?.maskData(title) ?? title;
}
