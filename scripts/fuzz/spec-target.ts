import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { FileError } from "../../src/files/errors.js";
import { readSpec } from "../../src/spec/parse-spec.js";
import { mutate, pick, type Random } from "./mutate.js";

const seeds = globSync("examples/**/*.spec.yml")
  .sort()
  .map((file) => readFileSync(file));
const words = seeds.flatMap((seed) => seed.toString().match(/\w+|\{[^{}]*\}|\[[^[\]]*\]/g) ?? []);

/** Changed bytes mostly break the YAML. A swapped word or map gets through to the grammar. */
function swapWords(random: Random, seed: Buffer): Buffer {
  const swap = (word: string): string =>
    pick(random, words) === word ? pick(random, words) : word;
  return Buffer.from(seed.toString().replace(/\w+|\{[^{}]*\}/g, swap));
}

/** The rules give any error a place, so a fault of ours would otherwise pass for the user's. */
const OUR_FAULT = /Cannot read properties|is not (a function|iterable)|before initialization/;

export const specTarget = {
  make(random: Random): Buffer {
    const seed = pick(random, seeds);
    return pick(random, [true, false]) ? swapWords(random, seed) : mutate(random, seed, seeds);
  },
  run(_: Buffer, file: string): void {
    try {
      for (const { steps, options } of readSpec(file)) {
        assert.ok(options.command || options.shell);
        assert.ok(steps.some(({ action }) => ["expect", "run", "exec"].includes(action.kind)));
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      assert.doesNotMatch(error.message, OUR_FAULT);
    }
  },
};
