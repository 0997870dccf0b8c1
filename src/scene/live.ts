import { scheduler } from "node:timers/promises";
import { type Emulator, MODE, type Sampler } from "../emulator/index.js";
import { quote, type Snapshot } from "../model/index.js";
import type { CompositeScene } from "./composite.js";
import type { InputAction, SceneInput, TraceEntry } from "./contract.js";
import { checkInput } from "./input.js";
import { keyboardOf } from "./keyboard.js";

/** The pause that ends a paint while someone is waiting for it. */
export const QUICK_DEBOUNCE = 10;
/** How long a program may take to show anything of a key. */
const REACTION_PATIENCE = 1000;
/** Ghostty shows a synchronized update that was left open after this long. */
const SYNCHRONIZED_PATIENCE = 1000;
/** Ends a scene whose `next` never stops. */
const MAX_STEPS = 5000;

export interface LiveTerminal {
  emulator: Emulator;
  debounceMs: number;
  maxIntervalMs: number;
  /** Brings the emulator up to date, and says whether the program is asleep. */
  rests(): boolean;
  /** Resolves when the program has taken the text, so that what follows is a new keystroke. */
  send(text: string): Promise<void>;
  now(): number;
  onFrame(snapshot: Snapshot, entry: TraceEntry): void;
}

/** Fake timers replace `performance.now`, but not this. */
const clock = (): number => process.uptime() * 1000;

/** Shows scenes a running terminal whenever it has finished painting, and carries out answers. */
export class LiveScenes {
  readonly #scenes: CompositeScene;
  readonly #terminal: LiveTerminal;
  readonly #sampler: Sampler;
  /** When the first and the latest change that no snapshot shows yet were made. */
  #unseen: { first: number; last: number } | null = null;
  #changedSinceSend = false;
  #watching = false;
  #answering = false;
  #stopped = false;
  readonly #sleepers = new Set<() => void>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(scenes: CompositeScene, terminal: LiveTerminal) {
    this.#scenes = scenes;
    this.#terminal = terminal;
    this.#sampler = terminal.emulator.createSampler();
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  changed(): void {
    if (this.#stopped) return;
    const last = clock();
    this.#unseen = { first: this.#unseen?.first ?? last, last };
    this.#changedSinceSend = true;
    if (!this.#watching) void this.#watch();
  }

  /** Takes a snapshot now, if anything has changed. */
  sample(): void {
    if (!this.#unseen) return;
    this.#unseen = null;
    const snapshot = this.#sampler.take(this.#terminal.now());
    this.#terminal.onFrame(snapshot, this.#scenes.process(snapshot));
    this.#wake();
  }

  /** Changes that were not sampled are forgotten, and an answer under way ends. */
  stop(): void {
    this.#stopped = true;
    this.#unseen = null;
    this.#wake();
  }

  /** Answers run one at a time, each encoded for the screen that it meets. */
  async answer(input: SceneInput): Promise<void> {
    const clean = checkInput(input);
    const done = this.#queue.then(async () => {
      this.#answering = true;
      this.#wake();
      await this.#run(clean).finally(() => {
        this.#answering = false;
      });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #watch(): Promise<void> {
    this.#watching = true;
    await this.#sleep(0);
    while (this.#unseen) {
      const wait = this.#timeToSample(this.#unseen);
      if (wait > 0) await this.#sleep(wait);
      else this.sample();
    }
    this.#watching = false;
  }

  #timeToSample({ first, last }: { first: number; last: number }): number {
    const terminal = this.#terminal;
    const debounce = Math.min(terminal.debounceMs, this.#answering ? QUICK_DEBOUNCE : Infinity);
    const overdue = first + terminal.maxIntervalMs - clock();
    const wait = Math.min(last + debounce - clock(), overdue);
    if (wait > 0) return wait;
    // A program that paints in several writes may have been descheduled between them.
    const finished = terminal.rests() && this.#unseen?.last === last;
    if (!finished && overdue > 0) return Math.min(QUICK_DEBOUNCE, overdue);
    const open = !this.#stopped && terminal.emulator.mode(MODE.synchronizedOutput);
    return open && clock() - first < SYNCHRONIZED_PATIENCE ? 2 : 0;
  }

  async #run(input: SceneInput): Promise<void> {
    const refuse = (reason: string): Error => {
      // The text may be a password.
      const what = input.type === "select" ? `select option ${input.index}` : "send the text";
      return new Error(`Cannot ${what}: ${this.#stopped ? "the program has ended" : reason}`);
    };
    await this.#sampled();
    const keyboard = keyboardOf(this.#terminal.emulator);
    const actions = this.#stopped ? null : this.#scenes.encodeInput(input, keyboard);
    if (!actions) throw refuse(this.#whyDeclined());
    let steps = 0;
    for (let action = actions.shift(); action !== undefined; action = actions.shift()) {
      if (typeof action === "string") {
        if (action === "" || this.#stopped) continue;
        this.#changedSinceSend = false;
        await this.#terminal.send(action);
      } else if ("sleep" in action) {
        await this.#until(() => false, action.sleep);
      } else {
        await this.#reaction();
        // A program may end on the very key that answers it.
        if (this.#stopped) return;
        // The composite makes every result an array.
        const more = ++steps < MAX_STEPS ? (action.next() as InputAction[] | null) : null;
        if (!more) throw refuse("the program did not offer that answer");
        actions.unshift(...more);
      }
    }
    // Otherwise the next answer in the queue would meet the question that this one just ended.
    await this.#reaction();
  }

  #whyDeclined(): string {
    const { pending, state } = this.#scenes;
    if (pending?.options.length === 0) return "the question takes text";
    if (pending) {
      const options = pending.options.map(({ label }, index) => `${index} ${quote(label)}`);
      return `the scene declined it. The options are ${options.join(", ")}`;
    }
    return state === null
      ? "no scene recognises the screen"
      : `no question is pending, and the scene declined it in state ${quote(state)}`;
  }

  async #reaction(): Promise<void> {
    await this.#until(() => this.#changedSinceSend, REACTION_PATIENCE);
    this.#changedSinceSend = true;
    await this.#sampled();
  }

  /** Waits until a snapshot shows all the changes made so far. */
  #sampled(): Promise<void> {
    const first = this.#unseen?.first;
    return this.#until(() => !this.#unseen || this.#unseen.first !== first, Infinity);
  }

  async #until(done: () => boolean, patience: number): Promise<void> {
    const end = clock() + patience;
    while (!done() && !this.#stopped && clock() < end) await this.#sleep(end - clock());
  }

  /** In real time, whatever fake timers are installed, and cut short by `#wake`. */
  #sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const controller = new AbortController();
      const finish = (): void => {
        this.#sleepers.delete(finish);
        controller.abort(null);
        resolve();
      };
      this.#sleepers.add(finish);
      const delay = Math.min(Math.ceil(milliseconds), REACTION_PATIENCE);
      scheduler.wait(delay, { signal: controller.signal }).then(finish, () => {});
    });
  }

  #wake(): void {
    for (const finish of [...this.#sleepers]) finish();
  }
}
