// The monkey's speed on nano, and its memory ten times along the way. Run it with --expose-gc.
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { monkey } from "ghostspec/monkey";

const { values } = parseArgs({
  options: { seconds: { type: "string", default: "60" }, seed: { type: "string", default: "1" } },
});
const { gc } = globalThis;
if (!gc) throw new Error("Run this with --expose-gc");

const time = Number(values.seconds) * 1000;
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const out = mkdtempSync(join(tmpdir(), "monkey-bench-"));
let sent = 0;
const sampler = setInterval(() => {
  gc();
  const { rss, heapUsed } = process.memoryUsage();
  console.log(`  after ${sent} inputs: RSS ${megabytes(rss)}, heap ${megabytes(heapUsed)}`);
}, time / 10);
try {
  const { inputs, starts, duration, finds } = await monkey({
    ...{ command: ["nano"], out, time, seed: Number(values.seed) },
    onProgress({ phase, inputs }) {
      sent = inputs;
      if (phase !== "exploring") clearInterval(sampler);
    },
  });
  const rate = `${Math.round((inputs * 1000) / duration)} a second`;
  const load = loadavg()[0]?.toFixed(1);
  console.log(`nano: ${inputs} inputs and ${starts} starts, ${rate}, at load ${load}`);
  for (const { check, cause, steps } of finds)
    console.log(`  ${check}: ${cause}: ${JSON.stringify(steps).slice(0, 400)}`);
} finally {
  clearInterval(sampler);
  rmSync(out, { recursive: true });
}
