// Usage: fuzz/index.ts [--seconds=10] [--seed=n] [target...]. Each target has a process of its own.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { targets } from "./targets.js";

const FINDS = ".ghostspec/fuzz";
const HANG_SECONDS = 60;

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: "string", default: "10" },
    seed: { type: "string", default: String(randomInt(2 ** 31)) },
  },
  allowPositionals: true,
});
const { seconds, seed } = values;
if (!/^[1-9]\d*$/.test(seconds) || !/^\d+$/.test(seed))
  throw new Error("TIME and SEED are whole numbers");
const known = Object.keys(targets);
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0)
  throw new Error(`No target ${unknown.join(", ")}: choose from ${known.join(", ")}`);

console.log(`Seed ${seed}, ${seconds} s for each target`);
mkdirSync(FINDS, { recursive: true });
for (const name of positionals.length > 0 ? positionals : known) {
  const file = `${FINDS}/${name}.input`;
  const worker = [`${import.meta.dirname}/worker.ts`, name, file, seconds, seed];
  const { status } = spawnSync(
    process.execPath,
    ["--max-old-space-size=512", "--import", "tsx", ...worker],
    {
      stdio: "inherit",
      timeout: 1000 * (Number(seconds) + HANG_SECONDS),
      killSignal: "SIGKILL",
    },
  );
  if (status === 0) continue;
  console.error(`${name}: FOUND a fault. Its input is ${file}`);
  process.exitCode = 1;
}
