import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "ghostspec";
import { Recording } from "ghostspec/recording";
import { interleave, milliseconds, report, scaled } from "./measure.js";

const CLI = join(import.meta.dirname, "../dist/lib/cli.js");
const SIZES = { small: scaled(10_000), large: scaled(100_000) };
const ROUNDS = 3;

// On Linux a child's maxRSS starts at its parent's, so the kernel's own figure is asked for first.
const PEAK_PROBE = `import { existsSync, readFileSync, writeSync } from "node:fs";
process.on("exit", () => {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  writeSync(3, String(/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS));
});`;

/** A coloured log that scrolls by a line a frame, over the default 1000 lines of scrollback. */
async function recordLog(record: string, frames: number): Promise<number> {
  await Session.open({ record }, (session) => {
    for (let frame = 1; frame <= frames; frame++) {
      const result = frame === frames ? "needle" : "ok";
      session.terminal.stdout.write(`\x1b[32m✓\x1b[0m step ${frame} of the build: ${result}\n`);
      session.snapshot();
    }
  });
  return (await Recording.open(record)).at(Infinity)?.timestamp ?? Number.NaN;
}

let peakKilobytes = 0;

function dump(args: string[], expected: string): void {
  const probe = `data:text/javascript,${encodeURIComponent(PEAK_PROBE)}`;
  const { stdout, stderr, output } = spawnSync(
    process.execPath,
    ["--import", probe, CLI, "dump", ...args],
    { encoding: "utf8", stdio: ["ignore", "pipe", "pipe", "pipe"] },
  );
  if (!stdout.includes(expected)) throw new Error(`dump did not show ${expected}: ${stderr}`);
  peakKilobytes = Math.max(peakKilobytes, Number(output[3]));
}

const directory = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));
try {
  const [small, large] = [join(directory, "small.dump"), join(directory, "large.dump")];
  const smallEnd = await recordLog(small, SIZES.small);
  const largeEnd = await recordLog(large, SIZES.large);

  const at = await interleave(
    {
      small: () => dump([small, "--at", String(smallEnd)], "needle"),
      large: () => dump([large, "--at", String(largeEnd)], "needle"),
    },
    2 * ROUNDS + 1,
  );
  const ratio = at.large / at.small;
  report("dump --at: 100,000 frames over 10,000", ratio, { atMost: 2 }, milliseconds(at));

  const search = await interleave(
    {
      startup: () => dump([small, "--at", String(smallEnd)], "needle"),
      small: () => dump([small, "--search", "needle"], `step ${SIZES.small} `),
      large: () => dump([large, "--search", "needle"], `step ${SIZES.large} `),
    },
    ROUNDS,
  );
  report(
    "dump --search: 100,000 frames over 10,000, less startup",
    (search.large - search.startup) / (search.small - search.startup),
    { atMost: 12 },
    milliseconds(search),
  );
  const size = `larger file ${(statSync(large).size / 1e6).toFixed(0)} MB`;
  const megabytes = (peakKilobytes * 1024) / 1e6;
  report("dump: peak memory of all those runs", megabytes, { atMost: 200, unit: " MB" }, size);
} finally {
  rmSync(directory, { recursive: true, force: true });
}
