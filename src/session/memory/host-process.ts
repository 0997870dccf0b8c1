import { runInThisContext } from "node:vm";

/** Under Jest, `process` is a copy that Node neither reads nor tells anything. */
export const hostProcess = (): NodeJS.Process => runInThisContext("process");

/** What `make` gave when any copy of the package first asked for this name. */
export function onceInProcess<Value>(name: string, make: () => Value): Value {
  const [host, key] = [hostProcess(), Symbol.for(`ghostspec.${name}`)];
  if (!(key in host)) Object.defineProperty(host, key, { value: make() });
  return Reflect.get(host, key);
}
