import type { Problem } from "../checks/index.js";
import { fieldsOf } from "../files/unless.js";
import { withHistory } from "../model/screens.js";
import { type AttachedScenes, attachScenes } from "../scene/attach.js";
import { Session, SHELL_NAMES, type ShellName } from "../session/index.js";
import { Waits } from "../steps/waits.js";
import { CallError, type CallOf } from "./calls.js";
import { Keyboard } from "./keyboard.js";
import type { Privacy } from "./privacy.js";
import { type Patience, Readiness } from "./readiness.js";
import type { Listing, Reply, Status } from "./reply.js";
import { Inventory } from "./save/inventory.js";
import { Journal } from "./save/journal.js";
import { Tape } from "./save/tape.js";
import { View } from "./view.js";

export type Opening = Omit<CallOf<"open">, "inherited" | "written"> & {
  /** `options`, as a spec would write them. */
  writtenOptions?: object;
};

/** No command, or a shell's bare name, is the library's shell, in which `run` works. */
function shellOf({ command, shell }: Opening): ShellName | undefined {
  if (shell && command.length > 0) throw new CallError("give a shell or a command, not both");
  if (command.length === 0) return shell ?? "bash";
  return SHELL_NAMES.find((name) => command.length === 1 && command[0] === name);
}

/** A session inherits this process's variables, so for the moments of its start they are the caller's. */
async function openAs(inherited: NodeJS.ProcessEnv, opening: Opening, signal: AbortSignal) {
  const { shell, command, cwd, workspace, env, columns, rows, timeout, options } = opening;
  const around = <Result>(work: () => Result): Result => {
    const own = process.env;
    process.env = inherited;
    try {
      return work();
    } finally {
      process.env = own;
    }
  };
  let untouched: Inventory | undefined;
  const look = (directory: string): void => {
    untouched = new Inventory(directory);
  };
  const all = {
    ...options,
    ...(shell ? { shell } : { command }),
    ...(workspace ? { workspace: { from: workspace } } : !options?.setup && { cwd }),
    ...{ environment: env, columns, rows, deadline: timeout },
  };
  const session = await Session.start(all, { signal, around, look });
  return { session, untouched: untouched as Inventory };
}

/** A session, with all that is kept to answer calls about it and to save it. */
export class KeptSession {
  readonly opening: Opening;
  readonly session: Session;
  readonly pid: number;
  readonly privacy: Privacy;
  readonly scenes: AttachedScenes;
  readonly readiness: Readiness;
  readonly waits: Waits;
  readonly view: View;
  readonly journal: Journal;
  readonly tape: Tape;
  readonly keyboard: Keyboard;
  /** The working directory before the program could touch it. */
  readonly filesAtStart: Inventory;
  /** The files that `save` has made, which are no work of the program's. */
  readonly savedPaths: string[] = [];
  #warningsTold = 0;
  readonly #problemsTold = new Set<string>();

  /** `signal` stops the setup. */
  static async open(
    { inherited, written, ...call }: CallOf<"open">,
    privacy: Privacy,
    signal: AbortSignal,
  ): Promise<KeptSession> {
    const shell = shellOf(call);
    const command = shell ? [shell] : call.command;
    const opening = { ...call, shell, command, writtenOptions: fieldsOf(written.options) };
    // From now on, a secret among these is known wherever it shows.
    privacy.data({ command: call.command, env: call.env ?? {} });
    const { session, untouched } = await openAs(inherited, opening, signal).catch(
      (error: Error) => {
        throw new Error(privacy.text(error.message));
      },
    );
    return new KeptSession(opening, privacy, session, untouched);
  }

  private constructor(opening: Opening, privacy: Privacy, session: Session, untouched: Inventory) {
    this.opening = opening;
    this.privacy = privacy;
    this.session = session;
    this.filesAtStart = untouched;
    this.pid = this.session.pid;
    privacy.secrets = this.session.secrets;
    this.scenes = attachScenes(this.session);
    this.readiness = new Readiness(this.session, this.scenes);
    this.waits = new Waits(this.session, (warning) => this.session.warn(warning));
    this.view = new View(this.session, privacy);
    this.journal = new Journal(this.session);
    this.tape = new Tape(this.session);
    this.keyboard = new Keyboard(this);
  }

  listing(): Listing {
    const { name, command, cwd, workspace } = this.opening;
    return {
      name,
      command: this.privacy.data(command),
      cwd: workspace || this.opening.options?.setup ? this.session.workspace : cwd,
      pid: this.pid,
      ...this.masked(this.readiness.status()),
    };
  }

  /** Waits for the program, and says what it is doing and what is new. */
  async reply(patience: Patience): Promise<Reply> {
    const status = await this.readiness.reaction(patience);
    const found = await this.session.checks.problemsNow();
    // What nobody hears of must stay new.
    patience.signal?.throwIfAborted();
    const problems = found.filter(({ message }) => !this.#problemsTold.has(message));
    for (const { message } of problems) this.#problemsTold.add(message);
    this.journal.reacted();
    const changes = this.view.changes();
    const warnings = this.session.warnings.slice(this.#warningsTold);
    this.#warningsTold += warnings.length;
    return {
      ...this.masked(status),
      ...changes,
      ...this.#tell(problems),
      ...(warnings.length > 0 && { warnings: this.privacy.data(warnings) }),
    };
  }

  /** All that would fail a spec which ended here. */
  async problems(): Promise<Pick<Reply, "problems">> {
    return this.#tell(await this.session.checks.problems());
  }

  #tell(found: readonly Problem[]): Pick<Reply, "problems"> {
    const problems = found.map(({ check, message, advice }) => ({ check, message, advice }));
    return problems.length > 0 ? { problems: this.privacy.data(problems) } : {};
  }

  failure({ message }: Error): Reply {
    const { emulator } = this.session;
    if (emulator.closed) return { error: "the session was closed during this call" };
    const shown = withHistory(emulator.createSampler().take(), emulator.rows);
    return { error: this.privacy.report(message, shown), ...this.masked(this.readiness.status()) };
  }

  masked(status: Status): Status {
    const { question } = status;
    if (!question) return status;
    // Only the texts: as a field, `secret: true` would itself look like one.
    const mask = (key: string, value: unknown): unknown =>
      typeof value === "string" && key !== "type" ? this.privacy.text(value) : value;
    return { ...status, question: JSON.parse(JSON.stringify(question), mask) };
  }
}
