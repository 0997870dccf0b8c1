// What a spec runs around its program: `setup` before it starts, and `exec` while it runs.
import { abbreviate, escapeControls, quote, wrongArgument } from "../../model/index.js";
import { type Outcome, type Place, Script } from "./script.js";

/** For each line, unless the session is given a deadline. A line may clone or install. */
const SETUP_DEADLINE = 30_000;
const SHOWN_LINES = 40;
const SHOWN_LENGTH = 400;
const BROKEN_PIPE = 141;

function checkLine(name: string, line: unknown): void {
  if (typeof line === "string" && line.trim() !== "" && !line.includes("\0")) return;
  throw wrongArgument(name, 'a line for the shell, such as "git init -q"', line);
}

export function checkSetup(setup: unknown): void {
  if (!Array.isArray(setup)) checkLine("setup", setup);
  else for (const [index, line] of setup.entries()) checkLine(`setup[${index}]`, line);
}

/** The end of a line's output, to follow the sentence that says how the line failed. */
export function describeOutput({ output, code }: Pick<Outcome, "output" | "code">): string {
  const lines = output.trimEnd().split(/\r?\n/);
  const cut =
    lines.length > SHOWN_LINES ? `, the last ${SHOWN_LINES} of ${lines.length} lines` : "";
  const shown = lines
    .slice(-SHOWN_LINES)
    .map((line) => `  ${escapeControls(abbreviate(line, SHOWN_LENGTH))}`);
  const hint =
    code === BROKEN_PIPE ? "\nA pipe closed early, as `head` closes one. That fails too." : "";
  return (output.trim() ? `Its output${cut}:\n${shown.join("\n")}` : "It printed nothing") + hint;
}

/** A line of `setup` that failed. */
export class SetupError extends Error {
  constructor(
    /** Its place in the list. */
    readonly index: number,
    message: string,
  ) {
    super(message);
  }
}

export class Outside {
  readonly #place: () => Place;
  #scripts: Script[] = [];
  #setup: { script: Script; lines: readonly string[] } | undefined;

  constructor(place: () => Place) {
    this.#place = place;
  }

  startSetup(lines: readonly string[], deadline = SETUP_DEADLINE): void {
    if (lines.length > 0) this.#setup = { script: this.#start(lines, deadline), lines };
  }

  /** Lets the setup end without holding up the event loop. `finishSetup` gives its verdict. */
  async awaitSetup(signal?: AbortSignal): Promise<void> {
    await this.#setup?.script.finished(() => !!signal?.aborted);
  }

  /** Blocks until the setup has ended, and throws unless every line ran and succeeded. */
  finishSetup(): void {
    if (!this.#setup) return;
    const { script, lines } = this.#setup;
    const outcome = script.finishedSync();
    const { index, code, stopped } = outcome;
    if (code === 0 && index === lines.length - 1) return;
    const how =
      code === 0 ? "left the shell before the later lines ran" : `exited with code ${code}`;
    const heading = `The setup line ${quote(lines[index] ?? "")} ${stopped ?? how}`;
    throw new SetupError(index, `${heading}\n${describeOutput(outcome)}`);
  }

  async exec(line: string, deadline: number, stopped: () => boolean) {
    checkLine("exec's argument", line);
    const outcome = await this.#start([line], deadline).finished(stopped);
    const { output, code } = outcome;
    if (code !== null) return { output, code };
    throw new Error(`${quote(line)} ${outcome.stopped}\n${describeOutput(outcome)}`);
  }

  /** Ends what the lines have left running. */
  async end(): Promise<void> {
    await Promise.all(this.#scripts.splice(0).map((script) => script.end()));
  }

  kill(): void {
    for (const script of this.#scripts.splice(0)) script.kill();
  }

  #start(lines: readonly string[], deadline: number): Script {
    const script = new Script(lines, this.#place(), deadline);
    this.#scripts = [...this.#scripts.filter(({ gone }) => !gone), script];
    return script;
  }
}
