import { Console } from "node:console";
import { replaceProperty } from "./replace-property.js";

type Methods = Record<string, (...args: unknown[]) => void>;

export interface ConsoleRoute {
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
  /** Says whether a call is for these streams. Without it, every call is. */
  when?: () => boolean;
}

/** The newest first. */
let routes: { console: Methods; when: ConsoleRoute["when"] }[] = [];
let restores: (() => void)[] = [];

function intercept(): void {
  const target = console as unknown as Methods;
  // Ink builds on this class, and vitest's console lacks it.
  restores = [replaceProperty(console, "Console", Console)];
  for (const name of Object.keys(Console.prototype)) {
    const original = target[name];
    if (typeof original !== "function") continue;
    const routed = (...args: unknown[]): void => {
      // A spec that spies on the console expects to see the app's calls there.
      const route = routes.find(({ when }) => !when || (!("mock" in original) && when()));
      if (route) route.console[name]?.(...args);
      else original.apply(console, args);
    };
    restores.push(replaceProperty(console, name, routed));
  }
}

/** Sends calls of the global `console` to these streams. Returns the way to stop, in any order. */
export function routeConsole({ stdout, stderr, when }: ConsoleRoute): () => void {
  const route = { console: new Console({ stdout, stderr }) as unknown as Methods, when };
  if (routes.length === 0) intercept();
  routes = [route, ...routes];
  return () => {
    routes = routes.filter((other) => other !== route);
    if (routes.length === 0) for (const restore of restores.splice(0)) restore();
  };
}
