import { basename } from "node:path";

/** So many characters of a random name do not occur by chance. */
const TELLING = 9;
const EXTENSION = ".tmp".length;

const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");

/**
 * Matches the path of a workspace's root, or what a program that cuts it at either end leaves of its
 * random name. `/workspace` goes with it, so that a line which ends in the path is masked to the edge.
 */
export function anyPieceOf(root: string): RegExp {
  const name = basename(root);
  const start = root.length - name.length;
  const pieces: string[] = [];
  for (let from = 0; from < root.length - EXTENSION; from++) {
    const tail = root.slice(from);
    pieces.push(
      `${escaped(tail)}(?:/workspace|(?=/home)${tail.length >= TELLING + EXTENSION ? "|" : ""})`,
    );
  }
  for (let to = root.length - 1; to > start + 1; to--) pieces.push(escaped(root.slice(0, to)));
  for (let to = name.length - 1; to >= TELLING; to--) pieces.push(escaped(name.slice(0, to)));
  return new RegExp(pieces.join("|"));
}

// Shared between copies of the package, since Jest may load the matchers and the session apart.
const RANDOM_PATH = Symbol.for("ghostspec.randomPath");

/** Tells whoever stores this screen what to mask. */
export function noteRandomPath(screen: object, pattern: () => RegExp): void {
  Object.defineProperty(screen, RANDOM_PATH, { value: pattern });
}

export const randomPathOn = (screen: object): RegExp | undefined =>
  (screen as { [RANDOM_PATH]?: () => RegExp })[RANDOM_PATH]?.();
