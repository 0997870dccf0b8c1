import type { Compared } from "../../trace/stored-step.js";

/** "compare" writes nothing, "create" also stores what is missing, and "update" replaces too. */
export type StoreMode = "compare" | "create" | "update";

/** The place where one screen is kept: an entry of a runner's snapshot file, or a file of its own. */
export interface StoredScreen {
  readonly mode: StoreMode;
  /** Completes "… is missing, and". */
  readonly whenMissing: string;
  /** Whether whoever reports a mismatch prints both screens, so that the message need not. */
  readonly showsDiff?: boolean;
  /** What is stored, without counting as a comparison. */
  peek(): string | undefined;
  /** Compares, stores or updates, as the mode decides. `name` is for a message. */
  match(actual: string): { ok: boolean; name: string; expected?: string };
  /** Hears of an update, with both screens fit to print. */
  replacing?(compared: Compared): void;
}
