// What the page for a run shows. Its writer and its browser app share these.
import type { Sheet } from "../model/diff/difference.js";
import type { MarkedCells } from "../trace/stored-step.js";
import type { Comparison } from "./player-data.js";

export interface RunEntry {
  title: string;
  /** `reached` is a screen that the monkey came to. */
  status: "failed" | "interrupted" | "passed" | "skipped" | "reached";
  /** Its time, and its rate if it was repeated, in words. */
  detail: string;
  warnings?: string[];
  message?: string;
  /** The address of its trace, from the page's folder. */
  trace?: string;
  comparison?: Comparison;
  /** The screen on which it failed, if that was compared with none. */
  screen?: { sheet: Sheet; marks: MarkedCells[] };
}

/** A whole run, or one shard's share of it. */
export interface RunPart {
  /** Counted from 1. A run that has no shards is 1 of 1. */
  shard: { index: number; count: number };
  /** The time at which it ended. */
  ended: number;
  /** How long it took, in words. */
  took: string;
  entries: RunEntry[];
}

export const RUN_DATA_ID = "run";
/** The global list to which the script of each other shard adds its packed part. */
export const SHARDS_GLOBAL = "ghostspecShards";
