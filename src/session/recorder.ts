import { Capabilities, DEFAULT_SCROLLBACK, type Sampler } from "../emulator/index.js";
import { now } from "../live/clock.js";
import type { TerminalEvent } from "../live/index.js";
import { currentGrid, quote } from "../model/index.js";
import { isCastName } from "../recording/kinds.js";
import { allowedEnvironment, RecordingWriter } from "../recording/writer.js";
import type { Secrets, TypedLine } from "../secrets/index.js";
import { OutputScan } from "../secrets/stream.js";
import { terminalVariables } from "./environment.js";
import type { SessionObserver } from "./observer.js";
import type { SessionOptions } from "./options.js";
import { RecorderFile } from "./recorder-file.js";
import type { SessionState } from "./state.js";

/**
 * Writes a session to a dump as it happens. From the first sign of a secret, the rest waits for the
 * close, where the whole dump is masked. A failed write is thrown when the session closes.
 */
export class Recorder implements SessionObserver {
  readonly #path: string;
  readonly #file: RecorderFile;
  readonly #state: SessionState;
  readonly #secrets: Secrets;
  readonly #scan = new OutputScan();
  /** The typed lines, by the offset of each of their inputs in all the input. */
  readonly #lines = new Map<number, TypedLine>();
  #inputBytes = 0;
  /** The last line, until it is known to be no secret. */
  #unjudged: TypedLine | undefined;
  #sawSecret = false;
  readonly #writer: RecordingWriter;
  readonly #sampler: Sampler;
  readonly #keepsInput: boolean;
  readonly #began = now();
  #lastFrame: number | null = null;
  #failure: unknown;

  constructor(path: string, state: SessionState, options: SessionOptions) {
    const { emulator } = state;
    if (/\.(gif|png|svg|html|txt|mp4|webm)$/i.test(path)) {
      state.warn(
        `record writes a dump, whatever the file is called. For ${quote(path)}, record to a .dump and run \`ghostspec export\` on it.`,
      );
    }
    const { capabilities = Capabilities.GHOSTTY, environment = {} } = options;
    this.#sampler = emulator.createSampler();
    this.#keepsInput = !!options.recordInput;
    this.#state = state;
    this.#secrets = state.secrets;
    const file = new RecorderFile(path);
    this.#path = path;
    this.#file = file;
    this.#writer = new RecordingWriter((bytes) => file.hold(bytes), {
      columns: emulator.columns,
      rows: emulator.rows,
      scrollback: options.scrollback ?? DEFAULT_SCROLLBACK,
      theme: options.theme,
      capabilities,
      command: this.#secrets.maskData(options.command),
      environment: allowedEnvironment(terminalVariables(capabilities, environment)),
      startedAt: Date.now(),
    });
    try {
      file.flush();
    } catch (error) {
      file.close(true);
      throw error;
    }
  }

  event(event: TerminalEvent | { type: "marker"; label: string }): void {
    if (event.type === "input" && !this.#keepsInput) return;
    if (event.type === "input") this.#noteInput(event.data);
    if (event.type === "output")
      this.#sawSecret ||= this.#scan.finds(this.#secrets.search, event.data);
    if (event.type === "marker") this.#sawSecret ||= this.#secrets.isIn(event.label);
    this.#attempt(() => this.#writer.write({ ...event, time: this.#time }));
  }

  snapshot(): void {
    // Each frame has a millisecond to itself, so that a time can name it.
    const time = Math.max(this.#time, (this.#lastFrame ?? -1) + 1);
    this.#lastFrame = time;
    this.#sawSecret ||= this.#secrets.spans(currentGrid(this.#state.emulator.screen)).length > 0;
    this.#attempt(() => this.#writer.frame(this.#sampler.take(time)));
  }

  async close(): Promise<void> {
    if (this.#lastFrame === null) this.snapshot();
    let drop = true;
    try {
      if (this.#failure) throw this.#failure;
      this.#writer.close();
      await this.#finish();
      drop = false;
    } finally {
      this.#file.close(drop);
    }
  }

  async #finish(): Promise<void> {
    const masked = await this.#masked();
    if (!isCastName(this.#path)) return masked && this.#file.replace(masked);
    const [{ Recording }, { castLines }] = await Promise.all([
      import("../recording/recording.js"),
      import("../recording/cast-writer.js"),
    ]);
    const recording = await Recording.fromBytes(masked ?? this.#file.read(), this.#path);
    this.#file.replace(Buffer.from([...castLines(recording, 3)].join("")));
  }

  /** Also reaches what was written before it was known to be secret. Nothing if no secret is known. */
  async #masked(): Promise<Uint8Array | undefined> {
    const secrets = this.#secrets;
    const concealed = new Set(
      [...new Set(this.#lines.values())].filter((line) => secrets.conceals(line)),
    );
    if (secrets.search.empty && concealed.size === 0) return undefined;
    const { maskDump } = await import("../secrets/dump.js");
    return maskDump(this.#file.read(), secrets, (offset) => {
      const line = this.#lines.get(offset);
      return !line || !concealed.has(line);
    });
  }

  #noteInput(data: Uint8Array): void {
    const line = this.#secrets.typing?.latest;
    if (line) this.#lines.set(this.#inputBytes, line);
    this.#inputBytes += data.length;
    if (this.#unjudged && line !== this.#unjudged)
      this.#sawSecret ||= this.#secrets.conceals(this.#unjudged);
    this.#unjudged = line;
  }

  get #time(): number {
    return Math.floor(now() - this.#began);
  }

  #attempt(write: () => void): void {
    try {
      if (this.#failure || this.#writer.closed) return;
      write();
      if (!this.#sawSecret && !this.#unjudged) this.#file.flush();
    } catch (error) {
      this.#failure ??= error;
    }
  }
}
