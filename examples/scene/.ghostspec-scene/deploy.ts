import { cursorLineIndex, getLine, richTextToPlainText, type Snapshot } from "ghostspec";
import type { Scene, SceneContinuation, SceneEvent, SceneInput } from "ghostspec/scene";

function lineAboveCursor(snapshot: Snapshot, distance: number): string {
  return richTextToPlainText(getLine(snapshot, cursorLineIndex(snapshot) - distance) ?? "");
}

class DeployScene implements Scene {
  readonly priority = 10;
  readonly state = "deploy(asking)";
  #targets: string[] = [];

  detect(snapshot: Snapshot): SceneEvent[] | null {
    const list = /^TARGET \{(.+)\} ~/.exec(lineAboveCursor(snapshot, 0))?.[1];
    if (!list) return null;
    this.#targets = list.split("|");
    const options = this.#targets.map((label) => ({ label }));
    return [{ type: "question_created", question: "Target", options }];
  }

  continue(snapshot: Snapshot): SceneContinuation | null {
    if (lineAboveCursor(snapshot, 0).startsWith("TARGET")) return { events: [], firm: true };
    const result = lineAboveCursor(snapshot, 1);
    if (!result.startsWith("deployed")) return { events: [], firm: false };
    return { events: [{ type: "message_created", content: [result] }], firm: true, done: true };
  }

  encodeInput(input: SceneInput): string | null {
    const target = input.type === "select" && this.#targets[input.index];
    return target ? `${target}\r` : null;
  }
}

export default () => new DeployScene();
