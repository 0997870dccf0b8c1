import {
  collectLines,
  cursorLineIndex,
  type RichText,
  runsOf,
  type Snapshot,
} from "../../model/index.js";
import type {
  EncodedInput,
  Keyboard,
  Scene,
  SceneConfig,
  SceneContinuation,
  SceneEvent,
  SceneInput,
} from "../contract.js";
import { DEFAULT_KEYBOARD } from "../keyboard.js";
import { checkConfig } from "./config.js";
import { rowAt, sameLines, screenStart } from "./rows.js";

type Status = { type: "viewing" | "end" | "waiting" | "input"; text: string };

const TAKES_A_LINE = /^[/?&!]/;
/** Without the alternate screen, an inverse last row could be anyone's prompt. */
const KNOWN_STATUS = /\(END\)|--More--|\blines? \d+|\bbyte \d+|^Waiting for data|press RETURN/;

/** The bottom row, when the cursor waits at its end as a pager's does. */
function statusOf(snapshot: Snapshot): Status | null {
  const cursor = cursorLineIndex(snapshot);
  if (!snapshot.cursor.visible || cursor !== screenStart(snapshot) + snapshot.rows - 1) return null;
  const { content, text, width } = rowAt(snapshot, cursor);
  if (text === ":" && snapshot.cursor.x === 1) return { type: "viewing", text };
  if (TAKES_A_LINE.test(text) && typeof content === "string") return { type: "input", text };
  const inverse = text !== "" && runsOf(content).every((run) => typeof run === "object" && run.v);
  if (!inverse || snapshot.cursor.x < Math.min(width, snapshot.cols - 1)) return null;
  if (!snapshot.alternate && !KNOWN_STATUS.test(text)) return null;
  if (text.startsWith("Waiting for data")) return { type: "waiting", text };
  return { type: text.includes("(END)") ? "end" : "viewing", text };
}

function pageOf(snapshot: Snapshot): RichText[] {
  const top = screenStart(snapshot);
  let end = cursorLineIndex(snapshot);
  // less marks the rows past the end of the file.
  while (end > top && rowAt(snapshot, end - 1).text === "~") end--;
  return collectLines(snapshot, top, end);
}

class PagerScene implements Scene {
  readonly name = "pager";
  readonly priority = 40;
  #status: Status | null = null;
  #page: RichText[] | null = null;
  #alternate = false;
  /** The alternate screen was seen with text below the cursor, so its `:` is an editor's. */
  #editor = false;

  get state(): string | null {
    return this.#status && `pager(${this.#status.type})`;
  }

  detect(snapshot: Snapshot): SceneEvent[] | null {
    this.#editor = snapshot.alternate && (this.#editor || snapshot.cursor.y > 0);
    const status = statusOf(snapshot);
    if (!status || status.type === "input") return null;
    const filler = rowAt(snapshot, cursorLineIndex(snapshot) - 1).text === "~";
    if (status.text === ":" && (this.#editor || filler)) return null;
    this.#status = null;
    this.#page = null;
    this.#alternate = snapshot.alternate;
    return this.#show(snapshot, status);
  }

  continue(snapshot: Snapshot): SceneContinuation | null {
    if (!this.#status) return null;
    const sameScreen = snapshot.alternate === this.#alternate;
    const status = sameScreen ? statusOf(snapshot) : null;
    if (status) return { events: this.#show(snapshot, status), firm: true };
    // Half painted, or showing a message of its own.
    if (sameScreen && snapshot.alternate && snapshot.cursor.y === 0) {
      return { events: [], firm: false };
    }
    const events = this.#changeStatus(null);
    return events.length > 0 ? { events, firm: true, done: true } : null;
  }

  /** Text is the pager's own keys, such as "q" or "/needle". */
  encodeInput(input: SceneInput, keyboard: Keyboard = DEFAULT_KEYBOARD): EncodedInput {
    if (input.type !== "text" || !this.#status) return null;
    const submit = this.#status.type === "input" || TAKES_A_LINE.test(input.content);
    return submit || input.content === "" ? [input.content, keyboard.key("Enter")] : input.content;
  }

  #show(snapshot: Snapshot, status: Status): SceneEvent[] {
    const content = pageOf(snapshot);
    const events: SceneEvent[] = [];
    if (!sameLines(this.#page ?? [], content)) {
      events.push({ type: this.#page ? "last_message_updated" : "message_created", content });
      this.#page = content;
    }
    return [...events, ...this.#changeStatus(status)];
  }

  #changeStatus(status: Status | null): SceneEvent[] {
    const before = this.#status;
    this.#status = status;
    const change = (kind: Status["type"], type: "input_changed" | "indicator_changed") => {
      const [old, text] = [before, status].map((one) => (one?.type === kind ? one.text : ""));
      return old === text ? [] : [{ type, active: !!text, text: text ?? "" }];
    };
    return [...change("input", "input_changed"), ...change("waiting", "indicator_changed")];
  }
}

/** less, and what runs it, such as man and git. */
export function pagerScene(config: Partial<SceneConfig> = {}): Scene {
  checkConfig("pagerScene", config);
  return new PagerScene();
}
