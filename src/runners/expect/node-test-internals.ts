// All that we rely on in node:test and that it does not document: each test is an async resource of
// the type "Test" with its context's signal, its parent and its hooks, and `process.moduleLoadList`
// names the loaded modules.
// `every-runner.slow.test.ts` notices when that changes.
import { createHook, executionAsyncResource } from "node:async_hooks";

type NodeTest = typeof import("node:test");

const OWNER = Symbol("ghostspec.test");

/** A test, a suite, a hook, or the root of them all. */
interface Test {
  signal?: object;
  parent?: Test | null;
  error?: unknown;
  hooks?: { after?: Test[] };
}

interface Resource {
  [OWNER]?: Test;
}

const tests: Test[] = [];

/** Whether an `after` hook of the test, or of anything around it, has failed. No context tells. */
export function afterHookFailed(signal: object): boolean {
  let test: Test | null | undefined = tests.find((one) => one.signal === signal);
  while (test && !test.hooks?.after?.some(({ error }) => error)) test = test.parent;
  return !!test;
}

function isLoaded(): boolean {
  const { moduleLoadList = [] } = process as { moduleLoadList?: string[] };
  return moduleLoadList.includes("NativeModule test");
}

/** The signal of the test or hook that the calling code comes from, however many run at once. */
export const callingTestSignal = (): object | undefined =>
  (executionAsyncResource() as Resource)[OWNER]?.signal;

/** Calls back before the first test is declared, or never. */
export function whenNodeTestIsUsed(use: (module: NodeTest) => void): void {
  let used = false;
  const begin = (): void => {
    if (used) return;
    used = true;
    use(process.getBuiltinModule("node:test"));
  };
  const hook = createHook({
    init(_id, type, _trigger, resource: Resource) {
      resource[OWNER] =
        type === "Test" ? (resource as object) : (executionAsyncResource() as Resource)[OWNER];
      // CommonJS may load node:test after us. The first is its root, which takes no hook yet.
      if (type === "Test" && tests.push(resource as Test) === 2) begin();
    },
  }).enable();
  if (isLoaded()) begin();
  else void Promise.resolve().then(() => (isLoaded() ? begin() : hook.disable()));
}
