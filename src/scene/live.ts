import { now } from "../live/clock.js";
import { type FrameTiming, FrameWatcher, type LiveTerminal } from "../live/index.js";
import { CONTROLS, quote, type Snapshot } from "../model/index.js";
import { mayAskSecret } from "./builtin/questions/secret.js";
import type { CompositeScene } from "./composite.js";
import type { Answer, InputAction, TraceEntry } from "./contract.js";
import { checkAnswer } from "./input.js";
import { keyboardOf } from "./keyboard.js";

/** How long a program may take to show anything of a key. A key that shows nothing costs this. */
const REACTION_TIMEOUT = 1000;
/** Ends a scene whose `next` never stops. */
const MAX_STEPS = 5000;

export interface LiveScenesOptions extends FrameTiming {
  /** Resolves when the program has taken the text, so that what follows is a new keystroke. */
  send(text: string, secret: boolean): Promise<void>;
  /** How the terminal takes input, where that can be known. Asking costs a process. */
  lineMode?(): Snapshot["lineMode"] | null;
  /** The timestamp for a snapshot. */
  now(): number;
  onFrame(snapshot: Snapshot, entry: TraceEntry): void;
}

/** It leaves out the text, which may be a password. */
function describe(answer: Answer): string {
  if (answer.type === "text") return "send the text";
  return answer.type === "select"
    ? `select option ${answer.index}`
    : `choose ${quote(answer.label)}`;
}

/** Shows scenes each whole frame of a running terminal, and carries out answers. */
export class LiveScenes {
  readonly frames: FrameWatcher;
  readonly #scenes: CompositeScene;
  readonly #live: LiveTerminal;
  readonly #options: LiveScenesOptions;
  readonly #leave: () => void;
  #frameCount = 0;
  /** The count of writes when a key was last sent, or -1 once the reaction has been awaited. */
  #writesBeforeSend = -1;
  #stopped = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(scenes: CompositeScene, live: LiveTerminal, options: LiveScenesOptions) {
    this.#scenes = scenes;
    this.#live = live;
    this.#options = options;
    const sampler = live.emulator.createSampler();
    this.frames = new FrameWatcher(live, options, () => {
      const snapshot = sampler.take(options.now());
      this.#frameCount++;
      const lineMode = mayAskSecret(snapshot) ? options.lineMode?.() : null;
      options.onFrame(snapshot, scenes.process(lineMode ? { ...snapshot, lineMode } : snapshot));
      live.notify();
    });
    // A secret's question may end with no output, so only a fresh look at the echo can tell.
    this.#leave = live.subscribe({
      beforeInput: () => scenes.pending?.secret && this.frames.changed(),
    });
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  /** Changes that no frame has shown are forgotten, and an answer under way ends. */
  stop(): void {
    this.#stopped = true;
    this.frames.stop();
    this.#leave();
    this.#live.notify();
  }

  /**
   * Answers run one at a time, each encoded for the screen that it meets. `check` is called once
   * scenes have seen that screen, and may throw to refuse the answer.
   */
  async answer(input: Answer, check?: () => void): Promise<void> {
    const clean = checkAnswer(input);
    const done = this.#queue.then(() => {
      this.frames.hurry(true);
      return this.#run(clean, check).finally(() => this.frames.hurry(false));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #run(input: Answer, check?: () => void): Promise<void> {
    const refuse = (reason: string): Error =>
      new Error(`Cannot ${describe(input)}: ${this.#stopped ? "the program has ended" : reason}`);
    await this.#framed();
    check?.();
    const keyboard = keyboardOf(this.#live.emulator);
    const actions = this.#stopped ? null : this.#scenes.encodeInput(input, keyboard);
    if (!actions) throw refuse(this.#whyDeclined());
    const secret = !!this.#scenes.pending?.secret;
    let steps = 0;
    for (let action = actions.shift(); action !== undefined; action = actions.shift()) {
      if (typeof action === "string") {
        if (action === "" || this.#stopped) continue;
        this.#writesBeforeSend = this.#live.writes;
        await this.#options.send(action, secret && action.search(CONTROLS) < 0);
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
    await this.#until(() => this.#live.writes !== this.#writesBeforeSend, REACTION_TIMEOUT);
    this.#writesBeforeSend = -1;
    await this.#framed();
  }

  /** Waits until a frame shows all the changes made so far. */
  #framed(): Promise<void> {
    const count = this.#frameCount;
    return this.#until(() => !this.frames.behind || this.#frameCount !== count, Infinity);
  }

  async #until(done: () => boolean, timeout: number): Promise<void> {
    const end = now() + timeout;
    while (!done() && !this.#stopped && now() < end) await this.#live.nextChange(end - now());
  }
}
