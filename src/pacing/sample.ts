/** Stands for a timer that may be running, and whose length cannot be read. */
export const UNKNOWN_LENGTH = 0;

/** What costs time to find out, and so is in a sample only once the decision has asked for it. */
export interface Details {
  /** The lengths of the timers that the last input may have set; null if they cannot be seen. */
  timers: readonly number[] | null;
  /** Those of the timers that are known to be older, and have not run since. One may take it up. */
  olderTimers: readonly number[];
  /** In memory, timers that may be the app's or the spec's own. Only a wait for a paint counts them. */
  unownedTimers: readonly number[];
  /** How often a thread wakes to look for what another has read; 0 if none does. */
  pollInterval: number;
  /** Whether it has a socket open, through which it could pass input on. */
  socket: boolean;
  /** Whether the terminal gathers whole lines. */
  canonical: boolean;
  /** Whether it is seen to wait for its terminal. */
  reading: boolean;
  /** Whether input goes on to another program, if only by the name of this one. */
  relayed: boolean;
  /** For how long the screen has stayed the same. */
  stillFor: number;
}

export type Detail = keyof Details;

/** What a program is doing at one moment. */
export interface Sample extends Partial<Details> {
  /** Taken before the look, so that whatever was due by then shows in the sample. */
  time: number;
  /** "unknown" is neither busy nor asleep: such a program is paced by its output. */
  state: "busy" | "asleep" | "unknown" | "exited";
  /** Whether input waits to be read; null if that cannot be seen, and left out if not asked. */
  unread?: boolean | null;
  /** The foreground process group. What was learnt of one job is forgotten for the next. */
  job?: number;
  /** A relay hands input to a program on another terminal, which is here or on another machine. */
  relay?: "local" | "remote";
}
