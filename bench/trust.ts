// Runs the suite's specs over and over on a busy machine, and counts the failures. They have the default
// checks and deadline, and nothing is retried.
// Usage: trust.ts [--specs=10000] [--parallel=4] [--burners=2] [names of specs]
import { parseArgs } from "node:util";
import { bundle } from "../scripts/bundle.js";
import { startBurners } from "../scripts/burners.js";

const PROGRESS_EVERY = 500;

const { values, positionals } = parseArgs({
  options: {
    specs: { type: "string", default: "10000" },
    parallel: { type: "string", default: "4" },
    burners: { type: "string", default: "2" },
  },
  allowPositionals: true,
});

function wholeNumber(name: keyof typeof values, least: number): number {
  const value = Number(values[name]);
  if (Number.isInteger(value) && value >= least) return value;
  throw new Error(`--${name} must be a whole number, ${least} or more, not ${values[name]}`);
}

const total = wholeNumber("specs", 1);
const parallel = wholeNumber("parallel", 1);
const burners = wholeNumber("burners", 0);

await bundle();
const { inGhostspec, SPECS } = await import("./suite-specs.js");
const unknown = positionals.find((name) => !Object.hasOwn(SPECS, name));
if (unknown) throw new Error(`No spec ${unknown}: choose from ${Object.keys(SPECS).join(", ")}`);
const tallies = Object.entries(SPECS)
  .filter(([name]) => positionals.length === 0 || positionals.includes(name))
  .map(([name, spec]) => ({ name, spec, runs: 0, failures: 0 }));

const sum = (count: "runs" | "failures"): number =>
  tallies.reduce((all, tally) => all + tally[count], 0);
const began = performance.now();
const summary = (): string =>
  `${sum("failures")} of ${sum("runs")} specs failed, in ${((performance.now() - began) / 1000).toFixed(0)} s`;

let started = 0;
async function runSpecs(): Promise<void> {
  while (started < total) {
    const tally = tallies[started++ % tallies.length] as (typeof tallies)[number];
    await inGhostspec(tally.spec).catch((error: unknown) => {
      tally.failures++;
      console.error(`A spec of ${tally.name} failed:`, error);
    });
    tally.runs++;
    if (sum("runs") % PROGRESS_EVERY === 0) console.log(`So far ${summary()}`);
  }
}

const stopBurners = startBurners(burners);
await Promise.all(Array.from({ length: parallel }, runSpecs)).finally(stopBurners);
for (const { name, runs, failures } of tallies) console.log(`  ${name}: ${failures} of ${runs}`);
console.log(`${summary()}, ${parallel} at a time beside ${burners} busy processes`);
if (sum("failures") > 0) process.exitCode = 1;
