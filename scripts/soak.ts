// Runs the tests again and again beside two processes that burn CPU, and prints each failure.
// Usage: soak.ts [--runs=20] [--pool=forks] [--burners=2] [vitest filters]
// With GHOSTSPEC_WATCH=0 in the environment, children are paced unseen, as on macOS.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { startBurners } from "./burners.js";

const { values, positionals } = parseArgs({
  options: {
    runs: { type: "string", default: "20" },
    pool: { type: "string", default: "forks" },
    burners: { type: "string", default: "2" },
  },
  allowPositionals: true,
});
const { pool } = values;
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1)
  throw new Error(`RUNS must be a whole number, not ${values.runs}`);

const stopBurners = startBurners(Number(values.burners));
try {
  for (let run = 1; run <= runs; run++) {
    const began = performance.now();
    const vitest = ["node_modules/vitest/vitest.mjs", "run", `--pool=${pool}`, ...positionals];
    const { status, stdout, stderr } = spawnSync(process.execPath, vitest, {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const seconds = ((performance.now() - began) / 1000).toFixed(0);
    console.log(
      `Run ${run} of ${runs} (${pool}) ${status === 0 ? "passed" : "FAILED"} in ${seconds} s`,
    );
    if (status === 0) continue;
    console.error(stdout + stderr);
    process.exitCode = 1;
  }
} finally {
  stopBurners();
}
