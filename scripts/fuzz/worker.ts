// Fuzzes one target. Each input is on disk before it runs, so a crash or a hang leaves it there.
import { rmSync, writeFileSync } from "node:fs";
import { seededRandom } from "./mutate.js";
import { type Target, targets } from "./targets.js";

const MAX_RESIDENT_BYTES = 1024 * 2 ** 20;
const MAX_MILLISECONDS = 5000;

const [name = "", file = "", seconds, seed] = process.argv.slice(2);
const target = targets[name] as Target;
const random = seededRandom(Number(seed));
let count = 0;
for (const end = performance.now() + 1000 * Number(seconds); performance.now() < end; count++) {
  const input = target.make(random);
  writeFileSync(file, input);
  const began = performance.now();
  await target.run(input, file);
  if (performance.now() - began > MAX_MILLISECONDS) throw new Error("One input took over 5 s");
  if (process.memoryUsage.rss() > MAX_RESIDENT_BYTES) throw new Error("It took over 1 GiB");
}
rmSync(file);
console.log(`${name}: ${count} inputs, no find`);
