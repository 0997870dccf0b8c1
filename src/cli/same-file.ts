import { statSync } from "node:fs";
import { quote } from "../model/index.js";
import { UsageError } from "./errors.js";

/** Refuses an output that is the input, under any name. `noun` is what the input is called. */
export function refuseSameFile(input: string, output: string, noun: string): void {
  const [first, second] = [input, output].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (first && first.ino === second?.ino && first.dev === second.dev) {
    throw new UsageError(`${quote(output)} is the ${noun} itself`);
  }
}
