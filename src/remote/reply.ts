import type { Problem } from "../checks/index.js";
import type { Bounds, Position, Snapshot } from "../model/index.js";
import type { PendingQuestion } from "../scene/index.js";
import type { ExitStatus } from "../session/index.js";

export type State = "ready" | "asking" | "busy" | "exited";

export interface Row {
  /** From 0 at the top of the screen. A row that has scrolled off it is negative. */
  row: number;
  text: string;
}

export interface Status {
  state: State;
  question?: PendingQuestion;
  exit?: ExitStatus;
}

export interface Listing extends Status {
  name: string;
  command: string[];
  cwd: string;
  pid: number;
}

/** The answer to a call, as `--json` prints it. Which members it has depends on the call. */
export interface Reply extends Partial<Status> {
  error?: string;
  /** The call itself was wrong. */
  usage?: true;
  changed?: Row[];
  /** What is drawn as selected. An action gives it only when it has changed. */
  highlighted?: Row[];
  /** How many lines were left out of `changed`, `output` or `transcript`, and how to get them. */
  omitted?: number;
  more?: string;
  output?: string;
  code?: number;
  screen?: Row[];
  columns?: number;
  rows?: number;
  cursor?: Position | null;
  panes?: (Bounds & { title?: string })[];
  transcript?: string;
  snapshot?: Snapshot;
  /** What `save` is to write: text, or a dump in base64. */
  content?: string;
  saved?: string;
  /** The variables that a saved spec takes its secrets from. */
  variables?: string[];
  sessions?: Listing[];
  closed?: string[];
  /** What the checks have found. An action gives those that are new, and `save` and `close` all. */
  problems?: Pick<Problem, "check" | "message" | "advice">[];
  warnings?: string[];
}
