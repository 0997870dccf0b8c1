/** Set by `--tiny`, with which CI sees that each benchmark still runs. Its figures mean nothing. */
export const TINY = process.env.BENCH_TINY === "1";

/** An amount of work, which a tiny run cuts to a fiftieth. */
export const scaled = (amount: number): number => (TINY ? Math.ceil(amount / 50) : amount);

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Runs the sides in turn, after some untimed rounds, and gives each one's median milliseconds. */
export async function interleave<Name extends string>(
  sides: Record<Name, () => unknown>,
  rounds = 7,
  warmUp = 1,
): Promise<Record<Name, number>> {
  const entries = Object.entries(sides) as [Name, () => unknown][];
  const times = entries.map((): number[] => []);
  for (let round = TINY ? 0 : -warmUp; round < (TINY ? 1 : rounds); round++) {
    for (const [index, [, run]] of entries.entries()) {
      const start = performance.now();
      await run();
      if (round >= 0) times[index]?.push(performance.now() - start);
    }
  }
  const medians = entries.map(([name], index) => [name, median(times[index] ?? [])]);
  return Object.fromEntries(medians);
}

export interface Target {
  atLeast?: number;
  atMost?: number;
  /** Follows the numbers. The default is "×". */
  unit?: string;
}

/** Prints one measured figure beside its target. `detail` holds the raw times. */
export function report(work: string, value: number, target: Target, detail = ""): void {
  const { atLeast = -Infinity, atMost = Infinity, unit = "×" } = target;
  const goal = target.atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`;
  const verdict = TINY ? "ran" : value >= atLeast && value <= atMost ? "met" : "MISSED";
  const figure = `${value.toFixed(value < 100 ? 2 : 0)}${unit}`;
  console.log(
    `${work.padEnd(62)} ${figure.padStart(10)}  ${`${goal}${unit}`.padEnd(10)} ${verdict.padEnd(7)}${detail}`,
  );
}

export function milliseconds(times: Record<string, number>): string {
  return Object.entries(times)
    .map(([name, time]) => `${name} ${time.toPrecision(3).replace(/.*e.*/, time.toFixed(0))} ms`)
    .join(", ");
}
