// Runs Bombadil's terminal fuzzer, with its default specification, in the monkey's sandbox: on nano for
// its speed, and on each seeded bug. The first argument is its binary, and others pick apps or bugs.
import { execFileSync } from "node:child_process";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Session } from "ghostspec";
import { APPS } from "./bugs.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "60" } },
  allowPositionals: true,
});
const [binary, ...wanted] = positionals;
if (!binary) throw new Error("Give the path of Bombadil's binary");
const isWanted = (...names: string[]): boolean =>
  wanted.length === 0 || names.some((name) => wanted.includes(name));

const fuzzer = [resolve(binary), "terminal", "test", "--exit-on-violation"];
const flags = ["--columns", "80", "--rows", "24", "--output-path", "out"];

interface Cells {
  cells: { Occupied?: { contents: string } }[];
}

interface Sample {
  /** In microseconds. */
  timestamp: number;
  state: { grid: Cells; scrollback: Cells };
  violations: { name: string }[];
}

/** A minute's trace is over a gigabyte, so only its ends are parsed. */
function readTrace(path: string) {
  const read = (program: string, flag: string): string =>
    execFileSync(program, [flag, path], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const samples = Number.parseInt(read("wc", "-l"), 10);
  const [start, end] = ["head", "tail"].map((one) => JSON.parse(read(one, "-n1"))) as [
    Sample,
    Sample,
  ];
  const { scrollback, grid } = end.state;
  const text = [...scrollback.cells, ...grid.cells].map((cell) => cell.Occupied?.contents ?? " ");
  // Ink and Textual print an error and exit with 0. No property sees that, but the bug was reached.
  const [shown] = /Traceback|ERROR|[A-Z][a-z]+Error/.exec(text.join("")) ?? [];
  const violation = end.violations.map(({ name }) => name).join();
  const result = violation || (shown && `no violation, but it showed ${shown}`);
  return { inputs: samples - 1, time: (end.timestamp - start.timestamp) / 1000, result };
}

/**
 * It ends with the program, so it is started again until the time is used or it has met a bug. Only
 * the time from a trace's first sample to its last counts, so its own start costs it nothing.
 */
async function fuzz(name: string, command: string[], BUG?: string): Promise<void> {
  let [inputs, time, starts] = [0, 0, 0];
  let result: string | undefined;
  const left = (): number => Math.round(Number(values.seconds) - time / 1000);
  for (; left() > 0 && !result; starts++) {
    const options = {
      command: [...fuzzer, ...flags, "--time-limit", `${left() + 1}s`, "--", ...command],
      ...{ sandbox: true, environment: { BUG }, checks: { crash: false, restore: false } },
    };
    await Session.open({ ...options, stdout: "pipe", stderr: "pipe" }, async (session) => {
      await session.waitForExit({ deadline: (left() + 30) * 1000 });
      const trace = readTrace(join(session.workspace, "out/trace.jsonl"));
      inputs += trace.inputs;
      time += trace.time;
      result = trace.result;
    });
  }
  const took = `${Math.round(time)} ms, at load ${loadavg()[0]?.toFixed(1)}`;
  console.log(`${name}: ${inputs} inputs and ${starts} starts in ${took}: ${result ?? "nothing"}`);
}

if (isWanted("nano")) await fuzz("nano", ["nano"]);
for (const [app, { command, bugs }] of Object.entries(APPS)) {
  for (const bug of Object.keys(bugs))
    if (isWanted(app, bug)) await fuzz(`${app} ${bug}`, command, bug);
  if (isWanted("mended")) await fuzz(`${app} mended`, command);
}
