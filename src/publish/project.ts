// `capture event` imports this file, so it must stay cheap to load.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const CAPTURES = ".ghostspec/captures";
export const DEFAULT_STORE = ".ghostspec/store";

/** The nearest directory, from this one upward, that holds one of these paths. */
export function findUpward(start: string, ...names: string[]): string | null {
  for (let directory = resolve(start); ; directory = dirname(directory)) {
    if (names.some((name) => existsSync(join(directory, name)))) return directory;
    if (dirname(directory) === directory) return null;
  }
}

export const repositoryOf = (directory: string): string | null => findUpward(directory, ".git");

/** Where captures and the default store are kept: the repository's root, if there is one. */
export function projectRoot(directory: string): string {
  return (
    repositoryOf(directory) ?? findUpward(directory, CAPTURES, DEFAULT_STORE) ?? resolve(directory)
  );
}
