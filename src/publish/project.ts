import { resolve } from "node:path";
import { findUpward } from "../files/paths.js";

export const CAPTURES = ".ghostspec/captures";
export const DEFAULT_STORE = ".ghostspec/store";

export const repositoryOf = (directory: string): string | null => findUpward(directory, ".git");

/** Where captures and the default store are kept: the repository's root, if there is one. */
export function projectRoot(directory: string): string {
  return (
    repositoryOf(directory) ?? findUpward(directory, CAPTURES, DEFAULT_STORE) ?? resolve(directory)
  );
}
