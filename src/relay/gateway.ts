import { Emulator } from "../emulator/index.js";
import { LiveTerminal } from "../live/index.js";
import { checkOptional, MAX_COLUMNS, MAX_ROWS, MIN_COLUMNS, quote } from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import { CompositeScene, type Scene } from "../scene/index.js";
import { LiveScenes, type LiveScenesOptions } from "../scene/live.js";
import { Typing } from "../secrets/typing.js";
import type { Channel, ChannelHost, Keystroke } from "./channel.js";
import { undoModes } from "./modes.js";
import { Outbox } from "./outbox.js";

/** A pseudo-terminal gives at most 4 KB at a time, and each write has a cost of its own. */
const BATCH_BYTES = 128 * 1024;
const BATCH_MILLISECONDS = 5;
const ALTERNATE_SCREEN = "\x1b[?1049h";
/** Frames share most of their lines, so one that waits costs about a pointer for each. */
const BYTES_PER_LINE = 16;
/** A terminal's longest line. More input at once is piped data, and too costly to read as keys. */
const MAX_TYPED_BYTES = 4096;

export interface GatewayOptions
  extends Omit<ChannelHost, "send" | "enter" | "press" | "typedSecrets">,
    Omit<LiveScenesOptions, "now" | "onFrame"> {
  scenes: readonly Scene[];
  channels: readonly Channel[];
  /** Delivers what the program has printed, and says whether it is asleep. */
  flushAndSeeIfIdle(): boolean;
}

const gridSize = (columns: number, rows: number): [number, number] => [
  Math.min(Math.max(columns, MIN_COLUMNS), MAX_COLUMNS),
  Math.min(rows, MAX_ROWS),
];

/** Follows a program's output in an emulator that answers nothing, and reports it to channels. */
export class Gateway {
  readonly #options: GatewayOptions;
  readonly #emulator: Emulator;
  readonly #live: LiveTerminal;
  readonly #scenes: LiveScenes;
  readonly #typing: Typing;
  readonly #typedSecrets = new Set<string>();
  readonly #outboxes: Outbox[] = [];
  readonly #began = performance.now();
  #batch: Uint8Array[] = [];
  #batchBytes = 0;
  #batchTimer: NodeJS.Timeout | undefined;
  /** The emulator has failed or is closed. Channels then get only the raw output. */
  #broken = false;

  constructor(options: GatewayOptions) {
    const { scrollback, warn } = options;
    const [columns, rows] = gridSize(options.columns, options.rows);
    const scenes = new CompositeScene(options.scenes, { onError: ({ message }) => warn(message) });
    this.#options = options;
    this.#emulator = new Emulator({ columns, rows, scrollback });
    this.#live = new LiveTerminal(this.#emulator, () => {
      const idle = options.flushAndSeeIfIdle();
      this.#flush();
      return idle;
    });
    this.#live.subscribe({ output: ({ data }) => this.#postOutput(data) });
    this.#typing = new Typing(
      {
        emulator: this.#emulator,
        writes: () => this.#live.writes,
        lineMode: () => options.lineMode?.() ?? null,
      },
      (value) => this.#typedSecrets.add(value),
    );
    this.#scenes = new LiveScenes(scenes, this.#live, {
      ...options,
      send: (text, secret) => {
        this.#scenes.noteInput(Buffer.from(text), true);
        this.#noteTyping(Buffer.from(text), secret);
        return options.send(text, secret);
      },
      now: () => this.#now(),
      onFrame: (snapshot, { events }) => {
        const frame = { snapshot, events, pending: scenes.pending };
        const size = snapshot.lines.length * BYTES_PER_LINE + snapshot.cols * snapshot.rows;
        this.#post((channel) => channel.receive(frame), size);
      },
    });
    if (options.channels.length === 0) this.#scenes.stop();
  }

  /** The names of the channels that were dropped. */
  get lost(): string[] {
    return this.#outboxes.filter(({ loss }) => loss !== undefined).map(({ name }) => name);
  }

  /** Starts the channels in turn, and rejects at the first that cannot start. */
  async start(): Promise<void> {
    const { command, scrollback, warn, channels } = this.#options;
    const { columns, rows } = this.#emulator;
    const send: ChannelHost["send"] = (input, check) => {
      checkOptional("send's check", check, "function");
      this.#flush();
      return this.#scenes.answer(input, check);
    };
    const enter: ChannelHost["enter"] = (line, check) => {
      this.#flush();
      return this.#scenes.enter(line, check);
    };
    const press: ChannelHost["press"] = (keys) => this.#press(keys);
    const typedSecrets = this.#typedSecrets;
    const host = { command, columns, rows, scrollback, send, enter, press, warn, typedSecrets };
    for (const channel of channels) {
      let started = false;
      const outbox = new Outbox(channel, (message) => started && warn(message));
      this.#outboxes.push(outbox);
      outbox.post(() => channel.start?.({ ...host }));
      await outbox.drained();
      if (outbox.loss !== undefined)
        throw new Error(`The channel ${quote(channel.name)} cannot start: ${outbox.loss}`);
      started = true;
    }
  }

  output(chunk: Uint8Array): void {
    this.#batch.push(chunk);
    this.#batchBytes += chunk.length;
    if (this.#batchBytes >= BATCH_BYTES) this.#flush();
    else this.#batchTimer ??= setTimeout(() => this.#flush(), BATCH_MILLISECONDS);
  }

  /** Scenes see a prompt before the keys that answer it, however soon those come. */
  beforeInput(keys: Uint8Array): void {
    const behind = this.#batchBytes > 0 || this.#scenes.frames.behind;
    if (behind && !this.#scenes.stopped && this.#live.flushAndSeeIfIdle()) this.#live.input();
    if (this.#scenes.stopped) return;
    this.#scenes.noteInput(keys, false);
    this.#noteTyping(keys, false);
  }

  #noteTyping(keys: Uint8Array, secret: boolean): void {
    this.#flush();
    if (this.#broken) return;
    if (keys.length > MAX_TYPED_BYTES) this.#typing.end();
    else this.#typing.beforeInput(keys, secret);
  }

  async #press(keys: readonly Keystroke[]): Promise<void> {
    for (const key of keys) {
      this.#flush();
      if (this.#broken) throw new Error("The program has ended");
      const bytes = this.#encode(key);
      this.beforeInput(bytes);
      await this.#options.send(Buffer.from(bytes).toString(), false);
    }
  }

  #encode(key: Keystroke): Uint8Array {
    if ("text" in key) return Buffer.from(key.text);
    return "key" in key ? this.#emulator.encodeKey(key.key) : this.#emulator.encodePaste(key.paste);
  }

  resize(outerColumns: number, outerRows: number): void {
    const [columns, rows] = gridSize(outerColumns, outerRows);
    this.#flush();
    if (this.#broken || (columns === this.#emulator.columns && rows === this.#emulator.rows))
      return;
    // What was printed before is reported while its positions still hold.
    this.#scenes.frames.flush();
    this.#emulate(() => this.#live.apply({ type: "resize", columns, rows }));
    const time = this.#now();
    this.#post((channel) => channel.resize?.(columns, rows, time));
  }

  /**
   * `restore` gets the sequences that turn off what the program left on. It is called, and
   * channels that never wait are stopped, before this returns its promise.
   */
  async close(status: ExitStatus | null, restore: (leftovers: string) => void): Promise<void> {
    let leftovers = "";
    try {
      this.#flush();
      this.#scenes.frames.flush();
      if (!this.#broken) {
        leftovers = undoModes(this.#emulator);
        this.#typing.end();
      }
    } finally {
      restore(leftovers);
    }
    this.#scenes.stop();
    this.#broken = true;
    this.#emulator.close();
    const time = this.#now();
    if (status) this.#post((channel) => channel.exit?.(status, time));
    await Promise.all(this.#outboxes.map((outbox) => outbox.close()));
  }

  #flush(): void {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = undefined;
    if (this.#batchBytes === 0) return;
    const bytes = Buffer.concat(this.#batch, this.#batchBytes);
    this.#batch = [];
    this.#batchBytes = 0;
    // A command is reported before the full-screen program that it starts covers it.
    const covering = bytes.indexOf(ALTERNATE_SCREEN);
    if (covering > 0) this.#write(bytes.subarray(0, covering));
    if (covering >= 0 && this.#live.paintingFor === 0) this.#scenes.frames.flush();
    this.#write(bytes.subarray(Math.max(0, covering)));
  }

  #write(bytes: Buffer): void {
    if (this.#broken) this.#postOutput(bytes);
    else this.#emulate(() => this.#live.output(bytes));
  }

  #postOutput(bytes: Uint8Array): void {
    const time = this.#now();
    this.#post((channel) => channel.output?.(bytes, time), bytes.length);
  }

  /** The user's program goes on, whatever happens to our copy of its screen. */
  #emulate(change: () => void): void {
    if (this.#broken) return;
    try {
      change();
    } catch (error) {
      this.#broken = true;
      this.#scenes.stop();
      this.#options.warn(`The emulator failed, and scenes stopped: ${(error as Error).message}`);
    }
  }

  #post(call: (channel: Channel) => unknown, bytes = 0): void {
    for (const outbox of this.#outboxes) outbox.post(call, bytes);
  }

  #now(): number {
    return Math.round(performance.now() - this.#began);
  }
}
