import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { interleave, milliseconds, report, scaled } from "./measure.js";

const CLI = join(import.meta.dirname, "../dist/lib/cli.js");
const directory = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));
const LINES = 4 * scaled(1000);

/** Each kind of line is as long as the others. */
const ENDINGS = {
  plain: () => "and nothing else is left to do in it now",
  tokens: () => ["ghp", randomBytes(27).toString("base64").replace(/\W/g, "a")].join("_"),
  named: () => `token=${randomBytes(17).toString("hex")}`,
  random: () => Array.from(randomBytes(40), (byte) => (byte % 36).toString(36)).join(""),
  hashes: () => randomBytes(20).toString("hex"),
};

/** Writes a scrolling log with a line in each frame, and gives the work of redacting it. */
function redactionOf(kind: keyof typeof ENDINGS, count: number): () => void {
  const events = Array.from({ length: count }, (_, index) => [
    index / 10,
    "o",
    `step ${index} ${ENDINGS[kind]()}\r\n`,
  ]);
  const file = join(directory, `${kind}-${count}.cast`);
  const lines = [{ version: 2, width: 80, height: 24 }, ...events];
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join("\n"));
  const expected = kind === "tokens" || kind === "named" ? `masked ${count} ` : "nothing found";
  return () => {
    const args = [CLI, "redact", file, "-o", join(directory, "out.dump")];
    const { stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    if (!stderr.includes(expected)) throw new Error(stderr);
  };
}

try {
  const times = await interleave(
    {
      "start-up": redactionOf("tokens", 1),
      plain: redactionOf("plain", LINES),
      tokens: redactionOf("tokens", LINES),
      named: redactionOf("named", LINES),
      random: redactionOf("random", LINES),
      hashes: redactionOf("hashes", LINES),
      quarter: redactionOf("tokens", LINES / 4),
    },
    3,
    0,
  );
  // Without the start-up, which would bring every ratio closer to 1.
  const work = (name: keyof typeof times): number => times[name] - times["start-up"];
  report(
    "redact: a new token in each line, against plain lines",
    work("tokens") / work("plain"),
    { atMost: 2 },
    milliseconds(times),
  );
  for (const [kind, content] of [
    ["named", "a named secret"],
    ["random", "40 letters and digits"],
    ["hashes", "a hash"],
  ] as const) {
    const ratio = work(kind) / work("plain");
    report(`redact: ${content} in each line, against plain lines`, ratio, { atMost: 2 });
  }
  report(
    "redact: time a token at 4,000 lines, against 1,000",
    work("tokens") / work("quarter") / 4,
    { atMost: 1.5 },
  );
} finally {
  rmSync(directory, { recursive: true, force: true });
}
