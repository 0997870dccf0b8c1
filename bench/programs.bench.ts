// What the checks say of real programs. CHECKS=all turns every check on, THEME=light changes the
// theme, ONLY=vim,less picks programs, and SCREENS=1 prints the screen of each problem.
import { spawnSync } from "node:child_process";
import { Session } from "ghostspec";
import { expect } from "ghostspec/expect";
import { report, TINY } from "./measure.js";
import { REAL_PROGRAMS, type RealProgram } from "./real-programs.js";

const { CHECKS, THEME, ONLY, SCREENS } = process.env;

const isInstalled = (name: string): boolean =>
  spawnSync("sh", ["-c", 'command -v "$0"', name]).status === 0;

/** Prints its problems, and what the stricter `toExitCleanly` says, and gives the number of problems. */
async function tryOut({ moves, ...options }: RealProgram): Promise<number> {
  const checks = CHECKS === "all" ? "all" : {};
  const session = Session.open({ ...options, checks, theme: THEME, deadline: 30_000 });
  try {
    for (const move of moves) {
      if ("see" in move) await session.waitFor(move.see);
      else if ("type" in move) await session.type(move.type);
      else await session.press(...move.press);
    }
    await session.waitForExit();
    const problems = await session.problems();
    const strict = await expect(session)
      .toExitCleanly()
      .then(
        () => "exits cleanly",
        (error: Error) => error.message.split("\n")[0],
      );
    console.log(`  ${options.command[0]}: ${problems.length} problems; ${strict}`);
    for (const { check, message, input, screen } of problems) {
      console.log(`    ${check}, after ${input ?? "no input"}: ${message}`);
      if (SCREENS) console.log(screen);
    }
    return problems.length;
  } finally {
    // The problems are the result here, and the close would throw them.
    await session.close().catch(() => {});
  }
}

const wanted = REAL_PROGRAMS.filter(({ command: [name = ""] }) => {
  if (ONLY && !ONLY.split(",").includes(name)) return false;
  if (isInstalled(name)) return true;
  console.log(`  ${name}: not installed`);
  return false;
}).slice(0, TINY ? 1 : undefined);

let blamed = 0;
for (const program of wanted) if ((await tryOut(program)) > 0) blamed++;
report(`Of ${wanted.length} real programs, those with a problem`, blamed, { atMost: 0, unit: "" });
