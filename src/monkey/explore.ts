// Runs the program again and again, and keeps the shortest way that it has seen to each symptom.
import { now, turn } from "../live/clock.js";
import { currentGrid, freezeGrid, type Grid } from "../model/index.js";
import { describeExit, describeScreen } from "../session/index.js";
import { Chooser } from "./chooser.js";
import type { MonkeyStep } from "./inputs.js";
import type { Symptom } from "./symptoms.js";
import type { Target } from "./target.js";
import { Trial } from "./trial.js";
import { viewOf } from "./view.js";

/** The program never started, or never answered, so nothing is known of its bugs. */
export class CannotExplore extends Error {
  override name = "CannotExplore";
}

export interface Sighting {
  symptom: Symptom;
  steps: MonkeyStep[];
  /** The view that each step met. */
  views: number[];
  /** For each step, whether the screen stayed just as it was. */
  idle: boolean[];
}

export interface Limits {
  time: number;
  inputs: number;
  finds: number;
}

/** A new start undoes what was deleted or switched off, and keeps a find's steps few. */
const MAX_STEPS = 400;
/** In so many last steps it tries to quit, since what an exit does depends on the work before it. */
const LEAVING_STEPS = 40;
/** After this many steps with no change, every key is tried. */
const QUIET_STEPS = 60;
const MAX_SCREENS = 60;
/** A program that is still unanswering after this many starts will stay so. */
const MAX_MUTE_STARTS = 3;
const STEPS_PER_TURN = 16;

export class Exploration {
  readonly sightings = new Map<string, Sighting>();
  /** The first of each different screen, and how many steps led to it. */
  readonly screens: { grid: Grid; steps: number }[] = [];
  readonly counts = { inputs: 0, screens: 0, starts: 0 };
  readonly warnings: string[] = [];
  /** The words that the first screen had at every start. */
  firstWords: string[] | undefined;
  readonly #target: Target;
  readonly #limits: Limits;
  readonly #signal: AbortSignal;
  #endsAt = Infinity;
  #answered = false;
  #failed = false;
  #lastScreen = "";

  constructor(target: Target, limits: Limits, signal: AbortSignal) {
    this.#target = target;
    this.#limits = limits;
    this.#signal = signal;
  }

  async run(seed: number, jobs: number): Promise<void> {
    const work = async (_: unknown, job: number): Promise<void> => {
      const chooser = new Chooser(seed + job * 0x9e3779b1);
      try {
        while (!this.#done) await this.#episode(chooser);
      } catch (error) {
        this.#failed = true;
        if (!this.#signal.aborted) throw error;
      }
    };
    const results = await Promise.allSettled(Array.from({ length: jobs }, work));
    const failure = results.find((result) => result.status === "rejected");
    if (failure && !(this.#answered && this.sightings.size > 0)) throw failure.reason;
    // What it has found is worth more than the error.
    if (failure) this.warnings.push(`The exploring ended early: ${failure.reason}`);
    if (!this.#answered && !this.#signal.aborted) throw this.#mute();
  }

  get #done(): boolean {
    const { inputs, finds } = this.#limits;
    if (this.#signal.aborted || this.#failed || now() >= this.#endsAt) return true;
    return this.counts.inputs >= inputs || (this.#answered && this.sightings.size >= finds);
  }

  #mute(): CannotExplore {
    const heading = `The program never answered: none of ${this.counts.inputs} inputs changed its screen`;
    return new CannotExplore(`${heading}\n\n${this.#lastScreen}`);
  }

  async #episode(chooser: Chooser): Promise<void> {
    const trial = await Trial.start(this.#target, this.#signal);
    const { session } = trial;
    const screen = (): string => describeScreen(session.secrets.grid(currentGrid(session.screen)));
    try {
      // A slow first start takes nothing from the time to explore.
      if (this.counts.starts++ === 0) this.#endsAt = now() + this.#limits.time;
      const { exit } = session.peek();
      if (exit) {
        const [found] = await trial.symptoms();
        const why = found ? ` (${found.cause})` : "";
        const heading = `The program ${describeExit(exit)} before it got any input${why}`;
        if (!this.#answered) throw new CannotExplore(`${heading}\n\n${screen()}`);
        if (found) this.#note({ symptom: found, steps: [], views: [], idle: [] });
        return;
      }
      const words = session.secrets.mask(session.screen.text).match(/\p{L}{3,}/gu) ?? [];
      this.firstWords = (this.firstWords ?? words).filter((word) =>
        session.screen.text.includes(word),
      );
      await this.#walk(trial, chooser);
      if (this.#answered) return;
      this.#lastScreen = screen();
      if (this.counts.starts >= MAX_MUTE_STARTS) throw this.#mute();
    } finally {
      await trial.end();
    }
  }

  async #walk(trial: Trial, chooser: Chooser): Promise<void> {
    const { session } = trial;
    const { screen, emulator } = session;
    const firstSize = `${screen.columns}x${screen.rows}`;
    const path = { views: [] as number[], idle: [] as boolean[] };
    const noted = new Set<string>();
    /** Notes what is wrong, and gives whether the program can go on. */
    const judge = async (thorough = false): Promise<boolean> => {
      let symptoms = await trial.symptoms(thorough);
      if (symptoms.some(({ check }) => check === "unread") && (await trial.recovers()))
        symptoms = (await trial.symptoms()).filter(({ check }) => check !== "unread");
      for (const symptom of symptoms) {
        if (!noted.has(symptom.group)) this.#note({ symptom, steps: trial.steps, ...path });
        noted.add(symptom.group);
      }
      return !trial.ended && !symptoms.some(({ fatal }) => fatal);
    };
    const look = () => {
      const view = viewOf(screen);
      const isNew = `${screen.columns}x${screen.rows}` === firstSize && chooser.see(view);
      if (isNew || this.counts.screens === 0) this.#keepScreen(trial);
      return view;
    };

    let view = look();
    let quiet = 0;
    let alive = await judge();
    while (alive && trial.steps.length < MAX_STEPS && !this.#done) {
      const situation = {
        screen,
        modes: emulator.modes,
        gathersLines: trial.gathersLines,
        firstSize,
      };
      const leaving = trial.steps.length >= MAX_STEPS - LEAVING_STEPS;
      const step = chooser.choose(view, situation, (one) => trial.allows(one), leaving);
      if (!step) break;
      const { changed, echoed, answered } = await trial.send(step);
      path.views.push(view.id);
      path.idle.push(!changed && !trial.ended);
      this.counts.inputs++;
      this.#answered ||= answered;
      alive = await judge();
      const next = alive ? look() : undefined;
      chooser.learn(view, step, { view: next, changed, echoed });
      view = next ?? view;
      quiet = answered ? 0 : quiet + 1;
      if (alive && quiet >= QUIET_STEPS) {
        if (`${screen.columns}x${screen.rows}` !== firstSize) continue;
        const before = trial.steps.length;
        const deaf = await trial.probe();
        for (let at = before; at < trial.steps.length; at++) {
          path.views.push(view.id);
          path.idle.push(at < trial.steps.length - 1);
          this.counts.inputs++;
        }
        this.#answered ||= !deaf && !trial.gathersLines && viewOf(screen).id !== view.id;
        alive = await judge();
        [view, quiet] = [look(), 0];
      }
      // An app in memory may never make this loop wait, and timers and signals need their turn.
      if (this.counts.inputs % STEPS_PER_TURN === 0) await turn();
    }
    if (alive && !this.#signal.aborted) await judge(true);
  }

  #note(sighting: Sighting): void {
    const { symptom, steps, views, idle } = sighting;
    const known = this.sightings.get(symptom.group);
    const copy = { symptom, steps: [...steps], views: [...views], idle: [...idle] };
    const shortest = known && known.steps.length <= steps.length ? known : copy;
    this.sightings.set(symptom.group, shortest);
  }

  #keepScreen({ session, steps }: Trial): void {
    if (this.counts.screens++ >= MAX_SCREENS) return;
    const grid = session.secrets.grid(freezeGrid(currentGrid(session.screen)));
    this.screens.push({ grid, steps: steps.length });
  }
}
