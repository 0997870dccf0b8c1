import type { RichText, Snapshot } from "../model/index.js";

export interface QuestionOption {
  label: string;
  description?: string;
}

interface Choice {
  /** Empty when the answer is free text. */
  options: QuestionOption[];
  /** The index of the highlighted or default option, if there is one. */
  selected?: number;
  /** The answer is a password or the like, and must not be shown or stored. */
  secret?: true;
}

/** A question as it was raised, with any later changes. */
export type PendingQuestion =
  | ({ type: "question_created"; question: string; header?: string } & Choice)
  | ({ type: "permission_required"; command: string; description?: string } & Choice);

export type SceneEvent =
  | { type: "indicator_changed"; active: boolean; text: string }
  | { type: "message_created"; content: RichText[]; echo?: boolean }
  /** `content` replaces the whole message, and is `null` when that was erased. */
  | { type: "last_message_updated"; content: RichText[] | null; echo?: boolean }
  | { type: "input_changed"; active: boolean; text: string }
  | PendingQuestion
  | ({ type: "last_question_updated"; question: string; header?: string } & Choice)
  /** Only `CompositeScene` emits this. */
  | { type: "scene_state_changed"; state: string | null };

export type SceneInput = { type: "text"; content: string } | { type: "select"; index: number };

/** `choose` names an option by its label. Unlike a text, it is never typed in where none fits. */
export type Answer = SceneInput | { type: "choose"; label: string };

/**
 * Text to send, a pause in milliseconds, or a step that is decided later: `next` is called once
 * the program has reacted to what was sent and the scene has seen the result.
 */
export type InputAction = string | { sleep: number } | { next(): EncodedInput };

/** `null` declines. */
export type EncodedInput = InputAction[] | InputAction | null;

export interface Keyboard {
  /** What a key such as "Down" or "Ctrl+c" sends in the terminal's current modes. */
  key(name: string): string;
}

export interface SceneContinuation {
  events: SceneEvent[];
  /** When false, another scene may take over, and `events` are then discarded. */
  firm: boolean;
  /** Releases the terminal as `null` does, but after these last events. */
  done?: boolean;
}

export interface Scene {
  /** Lower is tried first. */
  readonly priority: number;
  /** A label such as "shell(idle)". A pending question ends when it changes. */
  readonly state: string | null;
  /** For error reports. The default is the scene's file or class. */
  readonly name?: string;
  detect(snapshot: Snapshot): SceneEvent[] | null;
  continue(snapshot: Snapshot): SceneContinuation | null;
  /** `keyboard` is given when the actions go to a live terminal. */
  encodeInput?(input: SceneInput, keyboard?: Keyboard): EncodedInput;
  /** Seeks a label that is not among the options that show, as on a later page of a menu. */
  encodeSearch?(label: string, keyboard: Keyboard): EncodedInput;
  /**
   * Called when another scene takes over. Returns those of the discarded events that still hold.
   * A scene that has this method is continued, not detected afresh, when the other releases.
   */
  suspend?(): SceneEvent[];
}

export interface SceneConfig {
  _mode: "exec" | "replay";
  _command: string[];
  [key: string]: unknown;
}

export type SceneFactory = (config: SceneConfig) => Scene;

/** What scenes made of one snapshot. */
export interface TraceEntry<Event = SceneEvent> {
  state: string | null;
  firm: boolean;
  events: Event[];
}
