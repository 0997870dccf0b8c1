// Chooses each step. It counts what each one did, on this screen and anywhere, and leans towards what
// is untried and what led somewhere seldom seen. It reads no clock, so a seed decides all of it.
import { isKey, type MonkeyStep, textOf } from "./inputs.js";
import { Random } from "./random.js";
import { type Group, repertoire, type Situation, SMALLEST } from "./repertoire.js";
import type { View } from "./view.js";

export interface Effect {
  /** `undefined` if the program has ended, or has failed for good. */
  view: View | undefined;
  changed: boolean;
  /** The screen shows what was typed, so this is a field for text. */
  echoed: boolean;
}

interface Tally {
  tries: number;
  changes: number;
  ends: number;
  /** The view that it last led to. */
  to?: number;
}

interface Place {
  visits: number;
  steps: Map<string, Tally>;
}

/** An editor has no end of screens, so the oldest are forgotten. */
const MAX_PLACES = 4000;
const MAX_LINES = 50_000;
/** The chances that text is followed by Enter, and that an odd size is left again. */
const [SUBMITS, RESIZES_BACK] = [0.55, 0.45];
const TEXTS_IN_A_FIELD = 80;
const ENDING = 0.002;
/** The weight of a key that quits, when this run of the program is nearly over anyway. */
const LEAVES = 20;
/** So many new pages are each tried at the smallest size, and later ones ever more seldom. */
const PAGES_TO_SQUEEZE = 12;
/** Text is typed key by key, so this much of it takes as long as another step. */
const KEYS_IN_A_STEP = 8;

function tallyIn(tallies: Map<string, Tally>, key: string): Tally {
  const tally = tallies.get(key) ?? { tries: 0, changes: 0, ends: 0 };
  tallies.set(key, tally);
  return tally;
}

function forgetOldest<Key>(all: Map<Key, unknown> | Set<Key>, limit: number): void {
  if (all.size > limit) for (const key of [...all.keys()].slice(0, limit / 4)) all.delete(key);
}

const KEYS = new WeakMap<MonkeyStep, string>();

/** Most steps are constants, and each is weighed before every choice. */
function keyOf(step: MonkeyStep): string {
  let key = KEYS.get(step);
  if (key === undefined) {
    key = JSON.stringify(step);
    KEYS.set(step, key);
  }
  return key;
}

const UNTRIED: Tally = { tries: 0, changes: 0, ends: 0 };

/** ncurses holds Escape for a second, in which hundreds of keys could be tried. It must earn that. */
function costOf(step: MonkeyStep, { tries, changes }: Tally): number {
  if ("type" in step) return Math.max(1, step.type.length / KEYS_IN_A_STEP);
  return isKey(step, "Escape") ? 3 * ((tries + 1) / (changes + 1)) ** 2 : 1;
}

export class Chooser {
  readonly #random: Random;
  readonly #places = new Map<number, Place>();
  readonly #anywhere = new Map<string, Tally>();
  readonly #lines = new Set<number>();
  /** The views on which text was echoed. */
  readonly #fields = new Set<number>();
  #last: { step: MonkeyStep; echoed: boolean } | undefined;
  #pages = 0;
  #onNewPage = false;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  /** Notes a view, and gives whether it is a new page: several of its lines had never been seen. */
  see({ id, lines }: View): boolean {
    this.#place(id).visits++;
    const known = this.#lines.size;
    for (const line of lines) this.#lines.add(line);
    this.#onNewPage = this.#lines.size - known > 1;
    if (this.#onNewPage) this.#pages++;
    forgetOldest(this.#lines, MAX_LINES);
    return this.#onNewPage;
  }

  choose(
    view: View,
    situation: Situation,
    allows: (step: MonkeyStep) => boolean,
    leaving: boolean,
  ): MonkeyStep | undefined {
    const random = this.#random;
    const { screen, firstSize } = situation;
    if (`${screen.columns}x${screen.rows}` !== firstSize && random.next() < RESIZES_BACK)
      return { resize: firstSize };
    const squeezes = this.#onNewPage && random.next() < PAGES_TO_SQUEEZE / this.#pages;
    this.#onNewPage = false;
    const squeeze = { resize: SMALLEST };
    if (squeezes && !situation.gathersLines && allows(squeeze)) return squeeze;
    const enter = { press: "Enter" };
    const typed = this.#last?.echoed && (situation.gathersLines || textOf(this.#last.step));
    if (typed && random.next() < SUBMITS && allows(enter)) return enter;
    const place = this.#place(view.id);
    const inField = this.#last?.echoed || this.#fields.has(view.id);
    const weightOf = ({ name, weight }: Group): number =>
      name !== "texts" ? weight : inField ? TEXTS_IN_A_FIELD : weight * (screen.cursor ? 4 : 1);
    const choices: { step: MonkeyStep; weight: number }[] = [];
    for (const group of repertoire(situation)) {
      const share = weightOf(group) / group.steps.length;
      for (const step of group.steps) {
        const key = keyOf(step);
        const anywhere = this.#anywhere.get(key) ?? UNTRIED;
        const promise = this.#promise(place, place.steps.get(key), anywhere);
        const weight = (share * promise) / costOf(step, anywhere);
        choices.push({ step, weight: leaving && anywhere.ends > 0 ? LEAVES : weight });
      }
    }
    for (;;) {
      const choice = random.weighted(choices, ({ weight }) => weight);
      if (!choice || allows(choice.step)) return choice?.step;
      choice.weight = 0;
    }
  }

  learn(from: View, step: MonkeyStep, { view, changed, echoed }: Effect): void {
    const key = keyOf(step);
    for (const tally of [tallyIn(this.#place(from.id).steps, key), tallyIn(this.#anywhere, key)]) {
      tally.tries++;
      if (!view) tally.ends++;
      else if (changed) tally.changes++;
      tally.to = view?.id;
    }
    if (echoed) this.#fields.add(from.id);
    forgetOldest(this.#fields, MAX_PLACES);
    this.#last = view && { step, echoed };
  }

  /** How much may be learnt from this step here. An untried one that may do something is about 1. */
  #promise(place: Place, here: Tally | undefined, { tries, changes, ends }: Tally): number {
    // One that has ended the program wherever it did anything is a key that quits.
    const stays = Math.max(ENDING, ((changes + 0.3) / (changes + ends + 0.3)) ** 3);
    if (!here) return stays * (0.3 + (1.4 * (changes + 1)) / (tries + 2));
    if (here.ends > 0 && here.changes === 0) return ENDING;
    if (here.changes === 0) return 0.1 / here.tries ** 0.5;
    // A screen that is the same but for its numbers may still be counting towards something.
    const visits = this.#places.get(here.to ?? 0)?.visits ?? 1;
    return 0.35 * Math.min(4, Math.max(0.3, (place.visits / visits) ** 0.5));
  }

  #place(id: number): Place {
    const place = this.#places.get(id) ?? { visits: 1, steps: new Map() };
    this.#places.delete(id);
    this.#places.set(id, place);
    forgetOldest(this.#places, MAX_PLACES);
    return place;
  }
}
