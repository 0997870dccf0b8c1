import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { interleave, milliseconds, report, scaled, TINY } from "./measure.js";

const CLI = join(import.meta.dirname, "../dist/lib/cli.js");
const directory = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));

// Node reads these certificates as it starts, which adds the same time to both sides of a ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function node(args: string[], input = ""): string {
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: directory,
    env,
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  return stderr;
}

/** A scrolling log, a line a frame, with a new token in every fiftieth. */
function writeLog(frames: number): void {
  const events = Array.from({ length: scaled(frames) }, (_, index) => {
    const token = index % 50 === 0 ? ["ghp", randomBytes(18).toString("hex")].join("_") : "";
    return [index, "o", `\x1b[32m${index}\x1b[0m compiled src/module-${index}.ts ${token}\r\n`];
  });
  const lines = [{ version: 2, width: 80, height: 24 }, ...events].map((line) =>
    JSON.stringify(line),
  );
  writeFileSync(join(directory, `${frames}.cast`), lines.join("\n"));
}

function redact(frames: number): void {
  const said = node([CLI, "redact", `${frames}.cast`, "-o", "out.dump"]);
  if (!said.includes(`masked ${Math.ceil(scaled(frames) / 50)} `)) throw new Error(said);
}

try {
  for (const frames of [1, 1000, 10_000]) writeLog(frames);
  const times = await interleave(
    { "1 frame": () => redact(1), "1,000": () => redact(1000), "10,000": () => redact(10_000) },
    3,
  );
  // Without the start-up, which would flatter the larger one. Linear is 1, and quadratic 10.
  const perFrame = (time: number, frames: number): number => (time - times["1 frame"]) / frames;
  report(
    "redact: time a frame at 10,000 frames, against 1,000",
    perFrame(times["10,000"], 10_000) / perFrame(times["1,000"], 1000),
    { atMost: 1.5 },
    milliseconds(times),
  );

  mkdirSync(join(directory, ".git"));
  node([CLI, "capture", "start", "bench"]);
  // The dearest kind of event: the file is read and hashed too.
  const content = "export const value = 1;\n".repeat(400);
  writeFileSync(join(directory, "a.ts"), content);
  const event = JSON.stringify({ tool_name: "Write", tool_input: { file_path: "a.ts", content } });
  const rounds = 21;
  const starts = await interleave(
    { event: () => node([CLI, "capture", "event"], event), "node -e 0": () => node(["-e", "0"]) },
    rounds,
  );
  const finished = node([CLI, "capture", "finish"]);
  if (!finished.includes(`entries: ${TINY ? 1 : rounds + 1},`)) throw new Error(finished);
  report(
    "capture event, against node -e 0",
    starts.event / starts["node -e 0"],
    { atMost: 2 },
    milliseconds(starts),
  );
} finally {
  rmSync(directory, { recursive: true, force: true });
}
