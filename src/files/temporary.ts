// `capture event` imports this file, so it must stay cheap to load.
import { join } from "node:path";
import { ownPrefix, removeLeftovers, removeTree } from "./leftovers.js";

const held = new Set<Temporary>();
let onChange = (): void => {};

/**
 * No two calls give the same, in this process or another. It starts with the process id. Its length
 * is fixed, so that a screen which shows a workspace's path is laid out alike in each run.
 */
export function uniqueName(): string {
  return ownPrefix() + Math.random().toString(36).slice(2, 9).padEnd(7, "0");
}

/**
 * A hidden name for a file or a directory, which the caller makes. Whatever has that name goes when
 * the process exits. Signals belong to the host program, so only the CLI also removes it on those.
 * What a kill leaves goes when a later process makes a temporary in the same directory.
 */
export class Temporary {
  readonly path: string;

  /** `padding` makes the name so much longer. */
  constructor(directory: string, padding = 0) {
    removeLeftovers(directory);
    const more = Array.from({ length: padding }, () => Math.floor(Math.random() * 36).toString(36));
    this.path = join(directory, `.${uniqueName()}${more.join("")}.tmp`);
    if (held.size === 0) process.on("exit", removeTemporaries);
    held.add(this);
    onChange();
  }

  /** Harmless if it was never made, or has been renamed. */
  remove(): void {
    if (!held.delete(this)) return;
    if (held.size === 0) process.off("exit", removeTemporaries);
    removeTree(this.path);
    onChange();
  }
}

/** Lends a temporary name in a directory to some synchronous work. */
export function withTemporary<Result>(directory: string, use: (path: string) => Result): Result {
  const temporary = new Temporary(directory);
  try {
    return use(temporary.path);
  } finally {
    temporary.remove();
  }
}

export function removeTemporaries(): void {
  for (const temporary of held) temporary.remove();
}

/** Tells one listener whether any temporary is held, each time that one comes or goes. */
export function watchTemporaries(listener: (any: boolean) => void): void {
  onChange = () => listener(held.size > 0);
}
