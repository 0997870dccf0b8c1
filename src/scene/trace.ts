import { type Snapshot, wrongArgument } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { CompositeScene } from "./composite.js";
import type { Scene, TraceEntry } from "./contract.js";

/**
 * Replays a recording, or snapshots, and gives one entry for each snapshot. A single scene's trace
 * has no `scene_state_changed`, and what the scene throws is thrown on.
 */
export async function traceScene(
  scene: Scene | CompositeScene,
  source: string | URL | Iterable<Snapshot>,
): Promise<TraceEntry[]> {
  const process = scene instanceof CompositeScene ? scene.process.bind(scene) : alone(scene);
  const isFile = typeof source === "string" || source instanceof URL;
  if (!isFile && typeof source?.[Symbol.iterator] !== "function") {
    throw wrongArgument("traceScene's source", "a recording's path, or snapshots", source);
  }
  const snapshots = isFile ? (await Recording.open(source)).snapshots() : source;
  return Array.from(snapshots, (snapshot) => process(snapshot));
}

function alone(scene: Scene): (snapshot: Snapshot) => TraceEntry {
  const composite = new CompositeScene([scene], {
    onError(error) {
      throw error;
    },
  });
  return (snapshot) => {
    const entry = composite.process(snapshot);
    return { ...entry, events: entry.events.filter(({ type }) => type !== "scene_state_changed") };
  };
}
