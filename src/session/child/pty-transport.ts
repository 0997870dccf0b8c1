import { basename } from "node:path";
import { CELL_HEIGHT, CELL_WIDTH } from "../../emulator/index.js";
import { after } from "../../live/clock.js";
import { GOALS, kindOf, Pacer } from "../../pacing/index.js";
import {
  checkSignal,
  type ExitStatus,
  type PipeOptions,
  type PtyProcess,
  spawnPty,
} from "../../pty/index.js";
import { sandboxed, signalInside, statusThroughBubblewrap } from "../../sandbox/index.js";
import type { Delays } from "../delays.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";
import { waitError } from "../wait.js";
import { ChildProbe } from "./child-probe.js";
import { LongLines } from "./long-lines.js";
import { SHELL_NAMES } from "./shell-setup.js";

/** A child that asks and never reads gets no more answers than this. */
const MAX_UNREAD_REPLIES = 1024 * 1024;

/** In the legacy encoding, and in the Kitty protocol with any locks. */
const CTRL_Z = /^(?:\x1a|\x1b\[122;(?:5|69|133|197)u)$/;
const CTRL_Z_HINT =
  "Ctrl+z cannot suspend a bare command, here or in the Ghostty app, since no shell could resume it. " +
  'To test that, open the session with shell: "bash" and start the program there.';
const HELD_OPEN =
  "hangUp could only send SIGHUP, since a process that the test started has inherited the terminal.";

export interface ChildOptions extends PipeOptions {
  command: readonly string[];
  cwd: string | undefined;
  env: Record<string, string>;
  /** Confines the command to this folder. */
  sandbox: string | undefined;
}

const pixelsOf = (columns: number, rows: number): { width: number; height: number } => ({
  width: columns * CELL_WIDTH,
  height: rows * CELL_HEIGHT,
});

/** A child process on a pseudo-terminal. */
export class PtyTransport implements Transport {
  readonly child: PtyProcess;
  readonly ownsTerminal = true;
  readonly pacer: Pacer;
  readonly #state: SessionState;
  readonly #probe: ChildProbe;
  readonly #longLines: LongLines;
  readonly #sandboxed: boolean;
  #unreadReplies = 0;
  /** Where the last key ends in all the input. What follows it is the terminal's own replies. */
  #keysEnd = 0;

  constructor(state: SessionState, options: ChildOptions) {
    const { columns, rows } = state.emulator;
    this.#state = state;
    const { command, cwd, env, sandbox: root } = options;
    this.#sandboxed = !!root;
    this.child = spawnPty({
      ...options,
      command: root ? sandboxed({ command, cwd: cwd ?? root, env, root }) : command,
      columns,
      rows,
      pixels: pixelsOf(columns, rows),
      keepSettings: true,
      onData: (chunk) => {
        this.pacer.sawOutput();
        try {
          state.live.output(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
        } catch (error) {
          void state.failures.watch(Promise.reject(error));
        }
      },
      onExit: (status) => state.live.exited(root ? statusThroughBubblewrap(status) : status),
    });
    this.#probe = new ChildProbe(this.child, state);
    this.pacer = new Pacer(this.#probe, state);
    this.#longLines = new LongLines(this.child);
  }

  async ready(): Promise<void> {
    await this.pacer.wait(GOALS.ready);
  }

  async send(bytes: Uint8Array, delays: Delays = {}): Promise<void> {
    const state = this.#state;
    if (state.live.exit) return state.warn("Some input came after the program had exited.");
    const warning = this.#longLines.warningFor(bytes);
    if (warning) state.warn(warning);
    if (CTRL_Z.test(String.fromCharCode(...bytes.subarray(0, 16))) && this.#isBare)
      state.hints.add(CTRL_Z_HINT);
    const { child, pacer } = this;
    // Only pacing by output needs to know, and asking takes a millisecond or two.
    const gathersLines = (): boolean =>
      !pacer.watched && delays.keyDelay === undefined && !!child.lineMode()?.canonical;
    const kind = kindOf(bytes, gathersLines);
    if (kind !== "release") this.#probe.markInput();
    pacer.sawInput(kind, delays, kind === "escape" ? child.timers() : null);
    const written = child.write(bytes);
    this.#keysEnd = child.inputCount.written;
    if (child.queuedBytes > 0) await this.#whileTaking(written);
    await pacer.wait(GOALS.taken);
  }

  announce(): void {
    this.#probe.markInput();
    this.pacer.sawInput("report");
  }

  reply(bytes: Uint8Array): void {
    if (this.#unreadReplies > MAX_UNREAD_REPLIES) return;
    this.#unreadReplies += bytes.length;
    void this.child.write(bytes).then(() => {
      this.#unreadReplies -= bytes.length;
    });
  }

  async resize(columns: number, rows: number): Promise<void> {
    this.announce();
    this.child.resize(columns, rows, pixelsOf(columns, rows));
    await this.pacer.wait(GOALS.taken);
  }

  kill(signal: NodeJS.Signals): void {
    checkSignal(signal);
    const inside = this.#sandboxed && !this.exitStatus() && signalInside(this.child.pid, signal);
    if (!inside) this.child.kill(signal);
  }

  async hangUp(): Promise<void> {
    if (!(await this.child.hangUp())) this.#state.warn(HELD_OPEN);
  }

  async step(): Promise<void> {
    await this.pacer.wait(GOALS.idle);
  }

  exitStatus(): ExitStatus | null {
    return this.#state.live.exit;
  }

  peekExit(): ExitStatus | null {
    return this.exitStatus();
  }

  async hasUnreadKeys(): Promise<boolean> {
    const { child } = this;
    if (child.inputCount.read >= this.#keysEnd) return false;
    return (await child.inputConsumed()) === false && child.lineMode()?.canonical === false;
  }

  settingsLeft(): string[] | null {
    return this.child.settingsLeft;
  }

  close(): Promise<void> {
    return this.child.close();
  }

  /** Whether no shell stands above the foreground job. */
  get #isBare(): boolean {
    const { job, pid } = this.child;
    const program = basename(this.#state.command?.[0] ?? "");
    return (job?.group ?? pid) === pid && !job?.relay && !SHELL_NAMES.some((n) => n === program);
  }

  /** A slow reader may take as long as it likes, but one that has stopped fails the input. */
  async #whileTaking(written: Promise<void>): Promise<void> {
    const state = this.#state;
    for (let queued = Infinity; this.child.queuedBytes > 0; ) {
      if (this.child.queuedBytes >= queued) {
        const reason = `, but it read none of the last ${queued} bytes in ${state.deadline} ms`;
        throw waitError(state, { expected: "the program to read its input" }, "timeout", reason);
      }
      queued = this.child.queuedBytes;
      await new Promise<void>((resolve) => {
        const cancel = after(state.deadline, resolve);
        void written.then(cancel).then(resolve);
      });
    }
  }
}
