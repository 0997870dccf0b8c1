// What the web channel and its page say to each other.
import type { Timeline } from "../../render/timeline.js";
import type { QuestionOption, SceneInput } from "../../scene/contract.js";
import type { Keystroke } from "../channel.js";

export const TAKERS = ["prompt", "pager", "screen", "program"] as const;
/** What gets a line while no question waits: a shell's prompt, a pager, a full screen, or anything else. */
export type Taker = (typeof TAKERS)[number];

/** A question. */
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
  taker: Taker;
  /** What the program says that it is busy with. */
  indicator: string | null;
  /** How the program ended. No update follows one that has this. */
  ending: string | null;
}

export type { Keystroke };

/** What is posted to each path. */
export interface PageRequests {
  "/answer": SceneInput & { question: number };
  /** `taker` is what its sender saw. */
  "/line": { content: string; taker: Taker };
  "/keys": Keystroke[];
}
