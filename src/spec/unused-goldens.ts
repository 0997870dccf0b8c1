import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ScreenFile } from "../assert/index.js";
import { FileError } from "../files/errors.js";
import { goldenPath } from "../script/goldens.js";
import { flatSteps } from "../steps/step.js";
import { type Discovery, filesBelow } from "./discover.js";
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

function goldensOf({ position, steps, variant }: TestCase): string[] {
  return flatSteps(steps).flatMap(({ action }) =>
    action.kind === "expect" && action.claim.is === "screen"
      ? resolve(goldenPath(position.file, [action.claim.name, ...variant]))
      : [],
  );
}

/** The names that a golden's spec could have. Either of the two may hold ".spec." itself. */
function ownersOf(golden: string): string[] {
  return Array.from(golden.matchAll(/\.spec(?=\.[^/]+$)/g), ({ index }) =>
    golden.slice(0, index),
  ).flatMap((stem) => [`${stem}.spec.yml`, `${stem}.spec.yaml`]);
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
  const used = new Set([...specs.values()].flat().flatMap(goldensOf));
  const searched = directories.flatMap((directory) => filesBelow(directory, "*.spec.*.txt"));
  const orphans = searched.filter((file) => !ownersOf(file).some(existsSync));
  const owned = [...new Set(Array.from(specs.keys(), dirname))]
    .flatMap((directory) => readdirSync(directory).map((name) => join(directory, name)))
    .filter((file) => {
      const owners =
        GOLDEN.test(file) && !used.has(resolve(file)) ? ownersOf(file).filter(existsSync) : [];
      return owners.length > 0 && owners.every((owner) => read.has(resolve(owner)));
    });
  return [...new Set([...orphans, ...owned])].filter(isGolden).sort();
}
