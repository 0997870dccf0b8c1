import { relative } from "node:path";
import { displayPath } from "../files/paths.js";
import { placeOf, YamlError } from "../files/yaml-value.js";
import { type GoldenDrafts, goldenPath } from "../script/goldens.js";
import { openSession, SetupFailure, withProgramBeside } from "../script/open-session.js";
import type { Secrets } from "../secrets/index.js";
import { StepFailure, StepRunner, siteOf } from "../steps/runner.js";
import { secretValuesOf } from "../steps/secret-values.js";
import { type TraceLog, traceSession } from "../trace/index.js";
import { KeptWorkspace } from "./kept-workspace.js";
import type { TestCase } from "./parse-spec.js";
import type { Failure } from "./results.js";

export interface TestOptions {
  goldens: GoldenDrafts;
  signal: AbortSignal;
  /** Whether a failure leaves a trace. */
  traced: boolean;
  /** Whether a failure leaves its workspace. */
  keep: boolean;
  onWarning(warning: string): void;
}

export function failureOf(error: unknown, test: TestCase): Failure {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof StepFailure || error instanceof SetupFailure || error instanceof YamlError)
    return { ...error.position, message };
  return { ...test.position, message: `${placeOf(test.position)}: ${message}` };
}

/** One run of one test, from the start of its program to the trace of its failure. */
class TestRun {
  readonly #test: TestCase;
  readonly #options: TestOptions;
  #secrets: Secrets | undefined;
  #log: TraceLog | undefined;
  #workspace: KeptWorkspace | undefined;
  #inputs: string[] | undefined;

  constructor(test: TestCase, options: TestOptions) {
    this.#test = test;
    this.#options = options;
  }

  async outcome(): Promise<"passed" | "interrupted" | Failure> {
    try {
      await this.#run();
      return "passed";
    } catch (error) {
      if (this.#options.signal.aborted) return "interrupted";
      const failure = failureOf(error, this.#test);
      const [inputs, workspace] = [this.#inputs, this.#workspace?.keep()];
      return this.#withTrace({
        ...failure,
        message: this.#mask(failure.message),
        inputs,
        workspace,
      });
    } finally {
      this.#workspace?.remove();
    }
  }

  async #run(): Promise<void> {
    const { position, steps, variant, commandFile, setupAt } = this.#test;
    const { goldens, signal, traced } = this.#options;
    const onWarning = (warning: string): void => this.#options.onWarning(this.#mask(warning));
    const options = withProgramBeside(commandFile, this.#test.options);
    const secrets = secretValuesOf(steps);
    signal.throwIfAborted();
    const session = await openSession(options, position, setupAt, signal);
    this.#secrets = session.secrets;
    for (const value of secrets) session.secrets.add(value);
    const abort = (): void => void session.abort();
    signal.addEventListener("abort", abort);
    try {
      this.#log = traced ? traceSession(session, options) : undefined;
      if (this.#options.keep && options.workspace) this.#workspace = new KeptWorkspace(session);
      const runner = new StepRunner(session, {
        golden: (name) => goldens.at(goldenPath(position.file, [name, ...variant])),
        onWarning,
      });
      await runner.runAll(steps);
      await session.runChecks(siteOf(position));
      session.checks.skipAtClose();
      signal.throwIfAborted();
      for (const warning of session.warnings) onWarning(warning);
      await session.close();
    } catch (error) {
      await session.abort();
      this.#inputs = session.lastInputs();
      throw error;
    } finally {
      signal.removeEventListener("abort", abort);
    }
  }

  async #withTrace(failure: Failure): Promise<Failure> {
    const log = this.#log;
    if (!log) return failure;
    const { saveTraces } = await import("../runners/save-traces.js");
    const { name, position } = this.#test;
    const root = process.cwd();
    const test = { root, file: relative(root, position.file), name, id: "" };
    const error = { message: failure.message, stack: siteOf(failure).stack };
    const { players, lines } = await saveTraces(test, [log], error);
    if (players[0]) return { ...failure, trace: displayPath(players[0]) };
    return { ...failure, message: [failure.message, "", ...lines].join("\n") };
  }

  #mask(text: string): string {
    return this.#secrets?.mask(text) ?? text;
  }
}

export const runTest = (test: TestCase, options: TestOptions) =>
  new TestRun(test, options).outcome();
