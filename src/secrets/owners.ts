import { currentGrid, isScreen, type Screen, type Snapshot } from "../model/index.js";
import { Secrets } from "./secrets.js";

// Shared between copies of the package: under Jest, the matchers and a spec may each have their own.
const OWNERS = Symbol.for("ghostspec.secrets");
const shared = globalThis as { [OWNERS]?: WeakMap<object, Secrets> };
shared[OWNERS] ??= new WeakMap();
const owners = shared[OWNERS];

export function ownSecrets<Still extends Screen | Snapshot>(still: Still, secrets: Secrets): Still {
  owners.set(still, secrets);
  return still;
}

/** Those of the session that a screen or a snapshot came from, if it came from one. */
export function ownersSecrets(still: Screen | Snapshot): Secrets | undefined {
  const own = owners.get(still);
  return own || !isScreen(still) ? own : owners.get(currentGrid(still).stored ?? still);
}

/** The same, or else those of this process. */
export const secretsOf = (screen: Screen): Secrets => ownersSecrets(screen) ?? new Secrets();
