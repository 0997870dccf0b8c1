// What the web channel and its page say to each other.
import type { Timeline } from "../../render/timeline.js";
import type { QuestionOption, SceneInput } from "../../scene/contract.js";

/** A question, or a prompt that takes a line of text. */
export interface Asked {
  /** Changes whenever an answer would mean something else, and once it has been answered. */
  id: number;
  text: string;
  detail?: string;
  options: QuestionOption[];
  selected?: number;
  secret: boolean;
}

/** A message never changes. One that is updated gets a new id. */
export interface PageMessage {
  id: number;
  text: string;
  echo: boolean;
}

/** All that the page shows, so that any update makes up for those that were missed. */
export interface PageUpdate {
  command: string;
  readOnly: boolean;
  /** One frame. */
  screen: Timeline;
  /** The id alone stands for a message that this connection has had. */
  messages: (PageMessage | number)[];
  asked: Asked | null;
  /** What the program says that it is busy with. */
  indicator: string | null;
  /** How the program ended. No update follows one that has this. */
  ending: string | null;
}

export type PageAnswer = SceneInput & { question: number };
