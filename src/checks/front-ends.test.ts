// What the front ends that give no verdict make of a problem. steps/cases has the verdicts.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { formatReply } from "../remote/format.js";
import { Host } from "../remote/host.js";
import { readScript } from "../script/parse-script.js";
import { runScript } from "../script/run-script.js";

test("a session's reply tells a problem once, and save and close tell it again", async () => {
  const host = new Host({ more: "" });
  onTestFinished(async () => void (await host.closeAll()));
  const { signal } = new AbortController();
  const ask = (call: object) => host.answer({ name: "a", ...call }, { signal });
  const cwd = scratchDirectory();
  const opened = await ask({ verb: "open", cwd, command: [], inherited: { ...process.env } });
  expect(opened).toMatchObject({ state: "ready" });
  const crashed = await ask({ verb: "run", line: "sh -c 'kill -SEGV $$'", timeout: 30_000 });
  expect(formatReply(crashed)).toContain("problem (crash): A command in the shell was ended by");
  expect((await ask({ verb: "run", line: "echo next" })).problems).toBeUndefined();
  const { problems } = crashed;
  const path = join(cwd, "a.spec.yml");
  expect(await ask({ verb: "save", path, as: "yaml" })).toMatchObject({ problems });
  expect(await ask({ verb: "close" })).toEqual({ problems, closed: ["a"] });
});

test("a crash fails a record script only when it is compared", async () => {
  const script = 'command: [sh, -c, "echo bye; exit 3"]\nsteps: [{ expect: bye }, snapshot]\n';
  const directory = scratchDirectory({ "a.yml": script });
  const warnings: string[] = [];
  const run = (goldens: "update" | "compare") =>
    runScript(readScript(join(directory, "a.yml")), join(directory, "a.dump"), {
      ...{ realtime: false, goldens },
      onWarning: (warning) => warnings.push(warning),
    });
  await run("update");
  expect(warnings).toEqual([expect.stringContaining("exited with code 3")]);
  await expect(run("compare")).rejects.toThrow("exited with code 3");
});
