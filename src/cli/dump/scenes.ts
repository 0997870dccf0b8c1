import { escapeControls, quote, richTextToPlainText } from "../../model/index.js";
import type { Recording } from "../../recording/index.js";
import { loadConfig } from "../../relay/config.js";
import { CompositeScene, type SceneEvent, type TraceEntry } from "../../scene/index.js";
import { warn } from "../errors.js";
import { configuredScenes } from "../scenes.js";

/** Gives what the scenes made of a frame. Frames must be asked for in order. */
export type Tracer = (index: number) => TraceEntry;

/** Each tracer has scenes of its own, and reads from the first frame whichever is asked for. */
export async function tracerFactory(
  recording: Recording,
  configFile: string | undefined,
): Promise<() => Promise<Tracer>> {
  const config = await loadConfig(configFile);
  const reported = new Set<string>();
  const onError = ({ message }: Error): void => {
    if (!reported.has(message)) warn(message);
    reported.add(message);
  };
  return async () => {
    const scenes = await configuredScenes(config, "replay", recording.header.command, onError);
    const composite = new CompositeScene(scenes, { onError });
    const snapshots = recording.snapshots();
    let next = 0;
    return (index) => {
      for (; next < index; next++) composite.process(snapshots.next().value);
      next++;
      return composite.process(snapshots.next().value);
    };
  };
}

export function describeTrace({ state, firm, events }: TraceEntry, verbose: boolean): string {
  const label = state === null ? "no scene" : `${state}${firm ? "" : " tentative"}`;
  const own = events.filter(({ type }) => type !== "scene_state_changed");
  const types = own.length > 0 && !verbose ? `: ${own.map(({ type }) => type).join(", ")}` : "";
  const details = verbose ? own.flatMap(describeEvent).map((line) => `  ${line}`) : [];
  return [label + types, ...details].map((line) => `    ${escapeControls(line)}`).join("\n");
}

function describeEvent(event: SceneEvent): string[] {
  if ("content" in event) {
    const note = event.content ? (event.echo ? " (echo)" : "") : " (erased)";
    const lines = (event.content ?? []).map((line) => `  │${richTextToPlainText(line)}`);
    return [event.type + note, ...lines];
  }
  if ("active" in event)
    return [`${event.type} ${event.active ? "on" : "off"} ${quote(event.text)}`];
  if (!("options" in event)) return [event.type];
  const options = event.options.map(({ label, description }, index) => {
    const mark = index === event.selected ? ">" : " ";
    return `  ${mark} ${index} ${quote(label)}${description ? ` ${quote(String(description))}` : ""}`;
  });
  return [
    `${event.type} ${quote("command" in event ? event.command : event.question)}`,
    ...options,
  ];
}
