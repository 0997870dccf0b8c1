// Cuts a find's steps down by delta debugging. Each try starts the program, so what the exploration
// saw is used first: most steps did nothing, or went round in a circle.
import { type MonkeyStep, sizeOf, textOf } from "./inputs.js";

export interface Path {
  steps: MonkeyStep[];
  /** The view that each step met. */
  views: number[];
  /** For each step, whether the screen stayed just as it was. */
  idle: boolean[];
}

/** Gives the steps that it took for the symptom to show, or `undefined` if it did not. */
export type Attempt = (steps: MonkeyStep[]) => Promise<MonkeyStep[] | undefined>;

/** Shorter paths that the views suggest, the boldest first. */
function shortcuts({ steps, views, idle }: Path): MonkeyStep[][] {
  const last = steps.length - 1;
  const direct = (end: number): MonkeyStep[] => {
    const kept: MonkeyStep[] = [];
    for (let at = 0; at < end; at++) {
      at = Math.max(at, views.lastIndexOf(views[at] ?? 0, end));
      if (at < end) kept.push(steps[at] as MonkeyStep);
    }
    return [...kept, ...steps.slice(end)];
  };
  // The last steps stay in some, since a hang shows only after its cause.
  const effective = (tail: number) => steps.filter((_, at) => !idle[at] || at > last - tail);
  return [direct(last), direct(Math.max(0, last - 4)), effective(1), effective(4)];
}

const isKeyName = (text: string): boolean => /^[!-~]$/.test(text);

/** Plainer steps that may do the same, the plainest first. */
function simpler(step: MonkeyStep): MonkeyStep[] {
  if ("resize" in step) {
    const { columns, rows } = sizeOf(step.resize);
    // A size that a person might have says more than the smallest does.
    return ["40x12", "20x6"]
      .filter((size) => sizeOf(size).columns > columns && sizeOf(size).rows > rows)
      .map((resize) => ({ resize }));
  }
  const characters = [...(textOf(step) ?? "")];
  const { length } = characters;
  if (length === 0) return [];
  if (length === 1) return characters.filter(isKeyName).map((press) => ({ press }));
  const parts = [
    ...(length <= 8 ? characters.map((one) => [one]) : [characters.slice(0, 1)]),
    ...[characters.slice(0, length >> 1), characters.slice(length >> 1)],
    ...(length > 8 ? [characters.slice(0, length - (length >> 2))] : []),
  ].filter((part) => part.length > 0 && part.length < length);
  const texts = parts.map((part) => part.join(""));
  if ("paste" in step) return texts.map((paste) => ({ paste }));
  return texts.map((text) => (isKeyName(text) ? { press: text } : { type: text }));
}

/** Past this many steps, trying each pair costs more starts than it is worth. */
const MAX_FOR_PAIRS = 12;

const [MIN_FOR_SPANS, MAX_FOR_SPANS] = [7, 30];

/** The steps without two spans that lie apart, of which one is also done elsewhere among them. */
function withoutTwoSpans(steps: MonkeyStep[]): MonkeyStep[][] {
  const spans = [3, 2, 1].flatMap((size) =>
    steps.slice(size - 1).map((_, at) => {
      return { at, size, text: JSON.stringify(steps.slice(at, at + size)) };
    }),
  );
  const repeated = spans.filter(({ at, text }) =>
    spans.some((other) => other.text === text && other.at < at),
  );
  return repeated
    .flatMap((one) =>
      spans
        .filter(({ at, size }) => at + size < one.at || at > one.at + one.size)
        .map((other) =>
          steps.filter((_, index) =>
            [one, other].every(({ at, size }) => index < at || index >= at + size),
          ),
        ),
    )
    .sort((a, b) => a.length - b.length);
}

export async function shrink(
  path: Path,
  attempt: Attempt,
  stop: () => boolean,
): Promise<MonkeyStep[]> {
  let best = path.steps;
  const tried = new Set([JSON.stringify(best)]);
  const accepts = async (steps: MonkeyStep[]): Promise<boolean> => {
    const key = JSON.stringify(steps);
    if (stop() || tried.has(key)) return false;
    tried.add(key);
    const needed = await attempt(steps);
    best = needed ?? best;
    return !!needed;
  };
  const acceptsAny = async (candidates: MonkeyStep[][]): Promise<boolean> => {
    for (const steps of candidates) if (await accepts(steps)) return true;
    return false;
  };

  await acceptsAny(shortcuts(path));
  for (let before: MonkeyStep[] | undefined; before !== best; ) {
    before = best;
    for (
      let size = Math.ceil(best.length / 2);
      size >= 1;
      size = size === 1 ? 0 : Math.ceil(size / 2)
    ) {
      for (let at = 0; at < best.length; )
        if (!(await accepts(best.toSpliced(at, size)))) at += size;
    }
    // Steps that undo each other, as Enter and Escape do, go only together.
    for (const size of best.length <= MAX_FOR_PAIRS ? [2, 3] : []) {
      for (let at = 0; at + size < best.length; )
        if (!(await accepts(best.toSpliced(at, size)))) at++;
    }
    for (let at = 0; at < best.length; ) {
      const plainer = simpler(best[at] as MonkeyStep).map((step) => best.with(at, step));
      if (!(await acceptsAny(plainer))) at++;
    }
    // So do an item's adding and its deleting, however far apart. It takes many tries, so it is last.
    if (before === best && best.length >= MIN_FOR_SPANS && best.length <= MAX_FOR_SPANS)
      await acceptsAny(withoutTwoSpans(best));
  }
  return best;
}
