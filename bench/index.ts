// Runs each *.bench.ts in a process of its own, against the built package. Arguments pick some.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "../scripts/bundle.js";

const { values, positionals: wanted } = parseArgs({
  options: { tiny: { type: "boolean" } },
  allowPositionals: true,
});
if (values.tiny) process.env.BENCH_TINY = "1";
const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => file.replace(".bench.ts", ""));
const unknown = wanted.filter((name) => !all.includes(name));
if (unknown.length > 0)
  throw new Error(`No benchmark ${unknown.join(", ")}: choose from ${all.join(", ")}`);

await bundle();
console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of wanted.length > 0 ? wanted : all) {
  console.log(`\n${name}`);
  const file = join(import.meta.dirname, `${name}.bench.ts`);
  const { status } = spawnSync(process.execPath, ["--expose-gc", "--import", "tsx", file], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
