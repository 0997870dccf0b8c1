import { after, now } from "../live/clock.js";
import { type FrameTiming, FrameWatcher, type LiveTerminal } from "../live/index.js";
import { CONTROLS, quote, type Snapshot } from "../model/index.js";
import { mayAskPlainly } from "./builtin/questions/plain-question.js";
import { mayAskSecret } from "./builtin/questions/secret.js";
import { View } from "./builtin/questions/view.js";
import type { CompositeScene } from "./composite.js";
import type { Answer, InputAction, Keyboard, TraceEntry } from "./contract.js";
import { checkAnswer } from "./input.js";
import { keyboardOf } from "./keyboard.js";
import { Typing } from "./typing.js";

/** How long a program may take to show anything of a key. A key that shows nothing costs this. */
const REACTION_TIMEOUT = 1000;
/** How often a program that has stopped after a colon is asked whether it has begun to read. */
const READ_POLL = 100;
/** Ends a scene whose `next` never stops. */
const MAX_STEPS = 5000;

export interface LiveScenesOptions extends FrameTiming {
  /** Resolves when the program has taken the text, so that what follows is a new keystroke. */
  send(text: string, secret: boolean): Promise<void>;
  /** How the terminal takes input, where that can be known. Asking costs a process. */
  lineMode?(): Snapshot["lineMode"] | null;
  /** Whether the program waits for its terminal. */
  reading(): "reads" | "registered" | "no" | "unknown";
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
  readonly #typing = new Typing();
  #shown: Snapshot | undefined;
  /** What the active scene's input field holds. */
  #field = "";
  #answering = false;
  /** Whether the last key was someone's own, and not part of an answer. */
  #typedLast = false;
  #cancelPoll: (() => void) | undefined;
  #frameCount = 0;
  /** The count of writes when a key was last sent, or -1 once the reaction has been awaited. */
  #writesBeforeSend = -1;
  #lastKey = { writes: -1, time: 0 };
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
      this.#shown = snapshot;
      const lineMode = this.#lineModeAt(snapshot);
      const entry = scenes.process(lineMode ? { ...snapshot, lineMode } : snapshot);
      for (const event of entry.events) {
        if (event.type === "input_changed") this.#field = event.active ? event.text : "";
      }
      if (entry.state === null) this.#field = "";
      options.onFrame(snapshot, entry);
      live.notify();
    });
    // A secret's question may end with no output, so only a fresh look at the echo can tell.
    this.#leave = live.subscribe({
      beforeInput: () => scenes.pending?.secret && this.frames.changed(),
      input: ({ data }) => this.noteInput(data, this.#answering),
    });
  }

  /** For input that the live terminal is not told of. */
  noteInput(data: Uint8Array, isAnswer: boolean): void {
    if (!this.#typing.take(data, this.#shown)) return;
    this.#typedLast = !isAnswer;
    this.#lastKey = { writes: this.#live.writes, time: now() };
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  /** Changes that no frame has shown are forgotten, and an answer under way ends. */
  stop(): void {
    this.#stopped = true;
    this.#cancelPoll?.();
    this.frames.stop();
    this.#leave();
    this.#live.notify();
  }

  /**
   * Answers run one at a time, each encoded for the screen that it meets. `check` is called once
   * scenes have seen that screen, and may throw to refuse the answer.
   */
  async answer(input: Answer, check?: () => void): Promise<void> {
    return this.#inTurn(checkAnswer(input), check, false);
  }

  /** As a text answer, but where no scene asks for anything the line is typed and entered as it is. */
  async enter(content: string, check?: () => void): Promise<void> {
    return this.#inTurn(checkAnswer({ type: "text", content }), check, true);
  }

  #inTurn(input: Answer, check: (() => void) | undefined, anywhere: boolean): Promise<void> {
    const done = this.#queue.then(() => {
      this.frames.hurry(true);
      return this.#run(input, check, anywhere).finally(() => this.frames.hurry(false));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #lineModeAt(snapshot: Snapshot): Snapshot["lineMode"] | null {
    this.#cancelPoll?.();
    const view = new View(snapshot);
    // A line that was there before the last key has had its answer.
    const isNew = this.#live.writes !== this.#lastKey.writes;
    const plain = isNew && mayAskPlainly(view) && !this.#typing.showsOn(snapshot);
    const mode = plain || mayAskSecret(view) ? this.#options.lineMode?.() : null;
    if (!mode || !plain) return mode;
    // Where reading cannot be seen, the blank after the colon is the best sign of a prompt.
    const endsInBlank = snapshot.cursor.x > snapshot.cols - view.line(view.cursor).room;
    const awaitsLine = (): boolean => {
      const reading = this.#options.reading();
      return reading === "unknown" ? endsInBlank : reading !== "no";
    };
    if (awaitsLine()) return { ...mode, awaitsLine: true };
    // To begin reading is no output, so no frame would come of it.
    const poll = (): void => {
      if (this.#stopped) return;
      this.#cancelPoll = after(READ_POLL, () => (awaitsLine() ? this.frames.changed() : poll()));
    };
    poll();
    return mode;
  }

  /** Whether a line is begun that the sender of an answer did not write. A question erases it. */
  #lineIsBegun(): boolean {
    if (this.#scenes.pending || !this.#shown) return false;
    // Answers may go on with a command of several lines that answers began.
    if (this.#field !== "") return this.#typedLast || !this.#field.endsWith("\n");
    return this.#typedLast && this.#typing.showsOn(this.#shown);
  }

  /** The keys that take back what was typed where nothing shows it: ahead, or as a password. */
  #erasingUnseen(keyboard: Keyboard): string[] {
    const { text } = this.#typing;
    if (!this.#typedLast || text === "") return [];
    if (this.#options.lineMode?.()?.canonical) return [keyboard.key("Ctrl+u")];
    return this.#scenes.pending?.secret ? Array.from(text, () => keyboard.key("Backspace")) : [];
  }

  async #run(input: Answer, check: (() => void) | undefined, anywhere: boolean): Promise<void> {
    const refuse = (reason: string): Error =>
      new Error(`Cannot ${describe(input)}: ${this.#stopped ? "the program has ended" : reason}`);
    // The screen must show what was typed last, if the program is going to show it.
    const { writes, time } = this.#lastKey;
    if (this.#typedLast && this.#typing.text !== "")
      await this.#until(() => this.#live.writes !== writes, time + REACTION_TIMEOUT - now());
    await this.#framed();
    check?.();
    if (input.type === "text" && this.#lineIsBegun())
      throw refuse("something else is already typed there. Enter it or erase it first");
    const keyboard = keyboardOf(this.#live.emulator);
    let actions = this.#stopped ? null : this.#scenes.encodeInput(input, keyboard);
    if (anywhere && input.type === "text" && !this.#stopped && !this.#scenes.pending)
      actions ??= [input.content, keyboard.key("Enter")];
    if (!actions) throw refuse(this.#whyDeclined());
    actions.unshift(...this.#erasingUnseen(keyboard));
    const secret = !!this.#scenes.pending?.secret;
    let steps = 0;
    for (let action = actions.shift(); action !== undefined; action = actions.shift()) {
      if (typeof action === "string") {
        if (action === "" || this.#stopped) continue;
        this.#writesBeforeSend = this.#live.writes;
        this.#answering = true;
        try {
          await this.#options.send(action, secret && action.search(CONTROLS) < 0);
        } finally {
          this.#answering = false;
        }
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
