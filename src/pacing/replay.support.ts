import { GOALS, type Goal } from "./goals.js";
import type { Input } from "./input.js";
import { type Outcome, Pacer, type Probe } from "./pacer.js";
import type { Sample } from "./sample.js";

/** From this time on the program is so, until a later entry says otherwise. */
export type Entry = [time: number, change: Partial<Sample> & { prints?: true }];

const AT_REST = {
  state: "asleep",
  unread: false,
  job: 1,
  timers: [],
  olderTimers: [],
  unownedTimers: [],
  pollInterval: 0,
  socket: false,
  canonical: false,
  reading: true,
  relayed: false,
} satisfies Partial<Sample>;

/** Entries that repeat, as the frames of an animation do. */
export const every = (period: number, from: number, to: number, change: Entry[1]): Entry[] =>
  Array.from({ length: Math.floor((to - from) / period) + 1 }, (_, n) => [
    from + n * period,
    change,
  ]);

/** Plays samples to a pacer. Time is a number, which a poll moves on by a millisecond. */
export function replay(entries: Entry[], { inMemory = false, deadline = 5000 } = {}) {
  const coming = entries.toSorted((a, b) => a[0] - b[0]);
  const program: Required<Omit<Sample, "time" | "relay" | "stillFor">> & Partial<Sample> = {
    ...AT_REST,
  };
  let time = 0;
  const moveTo = (end: number): void => {
    for (let next = coming[0]; next && next[0] <= end; next = coming[0]) {
      const [at, { prints, ...change }] = next;
      coming.shift();
      time = at;
      Object.assign(program, change);
      if (prints) pacer.sawOutput();
    }
    time = end;
  };
  const probe: Probe = {
    inMemory,
    now: () => time,
    unread: async () => program.unread,
    sample: () => ({ time, state: program.state, job: program.job, relay: program.relay }),
    details: {
      timers: () => (program.state === "asleep" ? program.timers : null),
      olderTimers: () => program.olderTimers,
      unownedTimers: () => program.unownedTimers,
      pollInterval: () => program.pollInterval,
      socket: () => program.socket,
      canonical: () => program.canonical,
      reading: () => program.reading,
      relayed: () => program.relayed,
    },
    flush() {},
    async sleep(_, until = time + 1) {
      if (time > 60_000) throw new Error("The wait has no end");
      const output = coming.find(([, { prints }]) => prints)?.[0] ?? Infinity;
      moveTo(Math.min(until, output));
    },
  };
  const pacer: Pacer = new Pacer(probe, { deadline });
  moveTo(0);
  let outcome: Outcome | undefined;
  /** Gives the time at which the wait ends. */
  const until = async (goal: Goal, limit?: number): Promise<number> => {
    outcome = await pacer.wait(goal, { limit, changedAt: (latest) => latest });
    return time;
  };
  return {
    pacer,
    until,
    outcome: () => outcome,
    /** Sends an input at a time. Entries of that time are its first effect. */
    send(at: number, input: Partial<Input> = {}): Promise<number> {
      moveTo(at - 0.5);
      pacer.meets(GOALS.idle);
      time = at;
      pacer.sawInput(input.kind ?? "key", input, input.timersBefore);
      moveTo(at);
      return until(GOALS.taken);
    },
  };
}
