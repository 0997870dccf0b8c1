// Runs Bombadil's terminal fuzzer, with its default specification, in the monkey's sandbox: on nano for
// its speed, and on each seeded bug. The first argument is its binary, and others pick apps or bugs.
import { readFileSync } from "node:fs";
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

/** It ends with the program, so it is started again until the time is used or it has a violation. */
async function fuzz(name: string, command: string[], BUG?: string): Promise<void> {
  const began = performance.now();
  const left = (): number =>
    Math.round(Number(values.seconds) - (performance.now() - began) / 1000);
  let [samples, starts, violation] = [0, 0, ""];
  for (; left() > 0 && !violation; starts++) {
    const options = {
      command: [...fuzzer, ...flags, "--time-limit", `${left()}s`, "--", ...command],
      ...{ sandbox: true, environment: { BUG }, checks: { crash: false, restore: false } },
    };
    await Session.open({ ...options, stdout: "pipe", stderr: "pipe" }, async (session) => {
      await session.waitForExit({ deadline: (left() + 30) * 1000 });
      const trace = readFileSync(join(session.workspace, "out/trace.jsonl"), "utf8")
        .trim()
        .split("\n");
      samples += trace.length;
      const { violations = [] } = JSON.parse(trace.at(-1) || "{}") as {
        violations?: { name: string }[];
      };
      violation = violations.map((one) => one.name).join();
    });
  }
  const took = `${Math.round(performance.now() - began)} ms, at load ${loadavg()[0]?.toFixed(1)}`;
  console.log(
    `${name}: ${samples} samples and ${starts} starts in ${took}: ${violation || "no violation"}`,
  );
}

if (isWanted("nano")) await fuzz("nano", ["nano"]);
for (const [app, { command, bugs }] of Object.entries(APPS)) {
  for (const bug of Object.keys(bugs))
    if (isWanted(app, bug)) await fuzz(`${app} ${bug}`, command, bug);
  if (isWanted("mended")) await fuzz(`${app} mended`, command);
}
