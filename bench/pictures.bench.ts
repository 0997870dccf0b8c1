import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { interleave, milliseconds, report, scaled } from "./measure.js";
import { plainText, tuiFrame } from "./workloads.js";

const SECONDS = scaled(30);
const CLI = join(import.meta.dirname, "../dist/lib/cli.js");
const log = String(plainText(100_000)).split(/(?<=\n)/);

/** For each: its screens a second, and the output that makes each screen. */
const WORKLOADS: Record<string, [rate: number, outputOf: (index: number) => string]> = {
  "typing and output": [
    12,
    (index) =>
      (index % 30 < 29 ? "demo "[index % 5] : `\r\n${log.slice(index, index + 12).join("")}$ `) ??
      "",
  ],
  "a scrolling log": [10, (index) => log[index] ?? ""],
  "full repaints": [10, tuiFrame],
};

const directory = mkdtempSync(join(tmpdir(), "ghostspec-"));
try {
  for (const [name, [rate, outputOf]] of Object.entries(WORKLOADS)) {
    const events = Array.from({ length: SECONDS * rate }, (_, index) => [
      index / rate,
      "o",
      outputOf(index),
    ]);
    const lines = [{ version: 2, width: 80, height: 24 }, ...events];
    writeFileSync(join(directory, "a.cast"), lines.map((line) => JSON.stringify(line)).join("\n"));
    const args = [CLI, "export", "a.cast", "-o", "a.gif", "--window"];
    const times = await interleave(
      { export: () => execFileSync(process.execPath, args, { cwd: directory }) },
      3,
      0,
    );
    const share = times.export / (SECONDS * 1000);
    report(`GIF: export against length, ${name}`, share, { atMost: 0.33 }, milliseconds(times));
  }
} finally {
  rmSync(directory, { recursive: true, force: true });
}
