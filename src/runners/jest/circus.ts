// Jest tells code inside a test neither which test it is nor how it failed. This is all that we
// read of the private state of its runner, jest-circus. `every-runner.slow.test.ts` notices a change.
import { afterAll, afterEach, beforeEach } from "@jest/globals";

interface Block {
  name: string;
  parent?: Block;
  children?: Block[];
  errors?: unknown[];
}

export interface CircusTest extends Block {
  concurrent: boolean;
  invocations: number;
  /** Each is what was thrown, alone or with an error that holds the place of the test. */
  errors: unknown[];
}

interface State {
  currentlyRunningTest: CircusTest | null;
  hasStarted: boolean;
  rootDescribeBlock: Block;
  /** What an `afterAll` hook threw is among them. */
  unhandledErrors: unknown[];
}

type Handler = (event: { name: string; test?: CircusTest }) => unknown;

/** Closing a program and writing a trace must not be held to a short `testTimeout`. */
const END_TIMEOUT = 60_000;

/** Not every one of its symbols is registered. */
function circusGlobal(description: string): unknown {
  const symbols = Object.getOwnPropertySymbols(globalThis);
  const symbol = symbols.find((one) => one.description === description);
  return symbol && Reflect.get(globalThis, symbol);
}

/** With the names of its suites, as Jest's snapshots have it. */
export const fullName = ({ name, parent }: Block): string =>
  parent?.parent ? `${fullName(parent)} ${name}` : name;

export const willRetry = ({ invocations }: CircusTest): boolean =>
  invocations <= Number(circusGlobal("RETRY_TIMES") ?? 0);

const circusState = () => circusGlobal("JEST_STATE_SYMBOL") as State | undefined;

const failedIn = (block: Block, name?: string): boolean =>
  block.children?.some((child) => failedIn(child, name)) ??
  (!!block.errors?.length && (name === undefined || fullName(block) === name));

/** Whether the test of this name has failed, or any test, or something outside the tests. */
export function hasFailed(name?: string): boolean {
  const state = circusState();
  return !!state && (state.unhandledErrors.length > 0 || failedIn(state.rootDescribeBlock, name));
}

/** Jest runs no hook around a concurrent test. From 30 on it has events, and in 29 one is missed. */
export function watchTests(
  start: (test: CircusTest) => void,
  end: (test: CircusTest) => Promise<void>,
): void {
  const state = circusState();
  if (!state) throw new Error("ghostspec/jest needs Jest 29 or newer, with its default testRunner");
  if (state.hasStarted) return;
  beforeEach(() => start(state.currentlyRunningTest as CircusTest));
  afterEach(() => end(state.currentlyRunningTest as CircusTest), END_TIMEOUT);
  // After the handler that stores a test's error, and before the one that forbids loading modules.
  (circusGlobal("EVENT_HANDLERS") as Handler[] | undefined)?.splice(1, 0, ({ name, test }) => {
    if (!test?.concurrent) return undefined;
    if (name === "test_fn_start") start(test);
    return name === "test_fn_success" || name === "test_fn_failure" ? end(test) : undefined;
  });
}

/** A hook cannot be added once the tests have started. */
export function afterFile(run: () => void): void {
  if (!(circusGlobal("JEST_STATE_SYMBOL") as State).hasStarted) afterAll(run);
}
