// Gives the monkey each seeded bug in turn, and then each app with no bug. Arguments pick apps or bugs,
// or `mended`. It needs bubblewrap, and a Python with Textual in PYTHON.
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type MonkeyOptions, monkey } from "ghostspec/monkey";
import { APPS } from "./bugs.js";

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: "string", default: "60" },
    "mended-seconds": { type: "string", default: "300" },
    seed: { type: "string", default: "1" },
  },
  allowPositionals: true,
});
const isWanted = (...names: string[]): boolean =>
  positionals.length === 0 || names.some((name) => positionals.includes(name));

async function explore(name: string, seconds: string, options: MonkeyOptions) {
  const out = mkdtempSync(join(tmpdir(), "monkey-bench-"));
  try {
    const time = Number(seconds) * 1000;
    const report = await monkey({ ...options, out, time, seed: Number(values.seed) });
    const { inputs, duration, finds } = report;
    console.log(`${name}: ${inputs} inputs in ${duration} ms, at load ${loadavg()[0]?.toFixed(1)}`);
    for (const { check, cause, steps, failures, replays } of finds) {
      const list = JSON.stringify(steps).slice(0, 200);
      console.log(
        `  ${check}: ${cause}, ${failures} of ${replays}, ${steps.length} steps: ${list}`,
      );
    }
    return finds;
  } finally {
    rmSync(out, { recursive: true });
  }
}

const tally = { bugs: 0, found: 0, small: 0, falseAlarms: 0 };
for (const [app, { command, bugs }] of Object.entries(APPS)) {
  for (const [BUG, [check, shortest]] of Object.entries(bugs)) {
    if (!isWanted(app, BUG)) continue;
    const finds = await explore(`${app} ${BUG}`, values.seconds, {
      command,
      environment: { BUG },
      finds: 1,
    });
    // An app may print its error and exit with 0, which only the stackTrace check sees.
    const checks = check === "crash" ? [check, "stackTrace"] : [check];
    const find = finds.find((one) => checks.includes(one.check) && one.failures > 0);
    tally.bugs++;
    if (find) tally.found++;
    if (find && find.steps.length <= 2 * shortest) tally.small++;
  }
  if (isWanted("mended"))
    tally.falseAlarms += (
      await explore(`${app} mended`, values["mended-seconds"], { command })
    ).length;
}
console.log(tally);
