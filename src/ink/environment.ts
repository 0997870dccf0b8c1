// A component reads `process.env`, which it shares with the spec and with other apps.
import { syncBuiltinESMExports } from "node:module";
import type { Environment } from "../session/environment.js";
import { AppContext } from "../session/memory/app-context.js";
import { replaceProperty } from "../session/memory/replace-property.js";

type Variables = Map<string | symbol, string | undefined>;

const lent = new Map<AppContext, Variables>();
let restore: (() => void) | undefined;

/** A render that the spec causes, as by setting a store, runs in no app's context. */
function current(): Variables | undefined {
  const context = AppContext.current;
  return context ? lent.get(context) : [...lent.values()].at(-1);
}

function overlay(real: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const read = (name: string | symbol): unknown =>
    current()?.has(name) ? current()?.get(name) : Reflect.get(real, name);
  const isOwn = (name: string | symbol): boolean =>
    current()?.has(name) ? read(name) !== undefined : Object.hasOwn(real, name);
  return new Proxy(real, {
    get: (_, name) => read(name),
    has: (_, name) => read(name) !== undefined,
    ownKeys: () => [...new Set([...Object.keys(real), ...(current()?.keys() ?? [])])].filter(isOwn),
    getOwnPropertyDescriptor: (_, name) =>
      isOwn(name)
        ? { value: read(name), writable: true, enumerable: true, configurable: true }
        : undefined,
    set: (_, name, value) =>
      current()?.has(name) ? !!current()?.set(name, String(value)) : Reflect.set(real, name, value),
    deleteProperty: (_, name) =>
      current()?.has(name) ? !!current()?.set(name, undefined) : Reflect.deleteProperty(real, name),
  });
}

/** Shows an app its variables in `process.env`. Returns the way to stop, in any order. */
export function lendVariables(context: AppContext, variables: Environment): () => void {
  lent.set(context, new Map(Object.entries(variables)));
  restore ??= replaceProperty(process, "env", overlay(process.env));
  syncBuiltinESMExports();
  return () => {
    lent.delete(context);
    if (lent.size > 0) return;
    restore?.();
    restore = undefined;
    syncBuiltinESMExports();
  };
}
