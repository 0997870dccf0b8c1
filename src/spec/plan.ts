import { resolve } from "node:path";
import { FileError } from "../files/errors.js";
import { YamlError } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { Secrets } from "../secrets/index.js";
import { type Discovery, SPEC_NAMES } from "./discover.js";
import { Outputs } from "./outputs.js";
import { readSpec, type TestCase } from "./parse-spec.js";
import type { Failure } from "./results.js";

export interface Filters {
  /** For the names of tests. */
  pattern?: RegExp;
  /** `index` counts from 1. */
  shard?: { index: number; count: number };
}

export interface Plan {
  /** Every test of each file that could be read, whatever the filters say. */
  specs: Map<string, TestCase[]>;
  /** The files that each spec extends, as far as it could be read. */
  extended: Map<string, string[]>;
  chosen: TestCase[];
  errors: Failure[];
  /** Why there is nothing to run, if there is not. */
  nothingRan?: string;
}

/** Reads the specs and chooses tests. Shards take them in turn, so a slow file is spread out. */
export function planRun({ files, directories }: Discovery, { pattern, shard }: Filters): Plan {
  const specs = new Map<string, TestCase[]>();
  const extended = new Map<string, string[]>();
  const errors: Failure[] = [];
  const outputs = new Outputs();
  for (const file of files) {
    const shared: string[] = [];
    extended.set(file, shared);
    try {
      const tests = readSpec(file, (path) => shared.push(path));
      for (const test of tests) outputs.add(test);
      specs.set(file, tests);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const position = error instanceof YamlError ? error.position : { file, line: 1, column: 1 };
      errors.push({ ...position, message: new Secrets().mask(error.message) });
    }
  }
  const all = [...specs.values()].flat();
  const matching = all.filter(({ name }) => !pattern || pattern.test(name));
  const chosen = matching.filter((_, index) => !shard || index % shard.count === shard.index - 1);
  if (chosen.some(({ skip }) => !skip)) return { specs, extended, chosen, errors };

  const why = (): string => {
    const searched = directories.map((directory) => resolve(directory)).join(", ");
    if (files.length === 0)
      return `no file named ${SPEC_NAMES} is in ${searched}, outside hidden directories and node_modules`;
    if (all.length === 0) return "no spec could be read";
    if (pattern && matching.length === 0)
      return `no name matches ${quote(pattern)} in ${searched || files.join(", ")}`;
    if (shard && chosen.length === 0)
      return `shard ${shard.index} of ${shard.count} gets none of the ${matching.length} there are`;
    return "all are skipped";
  };
  return { specs, extended, chosen, errors, nothingRan: `No test ran: ${why()}` };
}
