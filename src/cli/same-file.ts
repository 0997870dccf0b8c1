import { existsSync, statSync } from "node:fs";
import { quote } from "../model/index.js";
import { UsageError } from "./errors.js";

/** Refuses an output that is the input, under any name. `noun` is what the input is called. */
export function refuseSameFile(input: string, output: string, noun: string): void {
  if (!existsSync(input) || !existsSync(output)) return;
  const [first, second] = [statSync(input), statSync(output)];
  if (first.ino === second.ino && first.dev === second.dev) {
    throw new UsageError(`${quote(output)} is the ${noun} itself`);
  }
}
