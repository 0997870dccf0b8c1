import { readdirSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { ScreenFile } from "../assert/index.js";
import { FileError } from "../files/errors.js";
import { headOf } from "../files/own-kind.js";
import { unlessThrown } from "../files/unless.js";
import { type Discovery, filesBelow } from "./discover.js";
import { fileKey, goldensOf } from "./outputs.js";
import type { TestCase } from "./parse-spec.js";

const GOLDEN = /\.spec\.[^/]+\.txt$/;

/** A file that is only named like a golden is not ours to report or remove. */
function isGolden(path: string): boolean {
  try {
    return /^Screen \d+x\d+\n/.test(new ScreenFile(path, "compare").peek() ?? "");
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** A spec that is run by name may be called anything, so this errs on the side of yes. */
function mayBeSpec(path: string): boolean {
  if (/\.spec(\..+)?\.ya?ml$/i.test(path)) return true;
  const head = unlessThrown(() => headOf(path))?.toString() ?? "";
  return /(^|[{,])\s*["']?(tests|steps)["']?\s*:/m.test(head) && !/\.[cm]?[jt]sx?$/.test(path);
}

/** The files that a golden could belong to. Its name and theirs may both hold dots. */
function ownersOf(golden: string, siblings: readonly string[]): string[] {
  const name = basename(golden).toLowerCase();
  return siblings.filter(
    (path) =>
      name.startsWith(`${parse(path).name.toLowerCase()}.`) &&
      !GOLDEN.test(path) &&
      mayBeSpec(path),
  );
}

/**
 * Goldens that no step names. It goes by what the specs say, not by what ran, so a test that failed
 * early or was filtered out keeps its goldens, and so does a spec that could not be read.
 */
export function unusedGoldens(
  { directories }: Discovery,
  specs: Map<string, TestCase[]>,
): string[] {
  const read = new Set(Array.from(specs.keys(), (file) => resolve(file)));
  // Where case does not tell files apart, a step may name its golden in another.
  const used = new Set([...specs.values()].flat().flatMap(goldensOf).map(fileKey));
  const searched = new Set(directories.flatMap((one) => filesBelow(one, "*.spec.*.txt")));
  const folders = new Set([...searched, ...specs.keys()].map((file) => dirname(file)));
  const unused = [...folders].flatMap((folder) => {
    const siblings = readdirSync(folder).map((name) => join(folder, name));
    return siblings.filter((file) => {
      if (!GOLDEN.test(file) || used.has(fileKey(file))) return false;
      const owners = ownersOf(file, siblings);
      return owners.length > 0 ? owners.every((one) => read.has(resolve(one))) : searched.has(file);
    });
  });
  return unused.filter(isGolden).sort();
}
