import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { runCli } from "./cli.support.js";

const PROGRESS = join(ROOT, "fixtures/shell/progress.dump");
const dump = (args, files) => runCli(["dump", ...args], { cwd: scratchDirectory(files) });

test("--scene keeps the state from before --from", async () => {
  const { stdout } = await dump(["--scene", PROGRESS, "--list", "--from", "2s", "--to", "2s"]);
  expect(stdout).toMatch(/^#2 .*\n {4}shell\(running\) tentative: last_message_updated\n$/);
});

test("--scene=verbose shows content, also for the frame of --at", async () => {
  const { stdout } = await dump([
    join(ROOT, "fixtures/prompt/inquirer.dump"),
    "--at",
    "1s",
    "--scene=verbose",
  ]);
  expect(stdout).toMatch(
    /prompt\(question\)\n +last_question_updated "Drink\?"\n +0 "tea"\n +> 1 "coffee"\n$/,
  );
});

test("--json carries whole events for the list and for --at", async () => {
  const { list, scene } = JSON.parse(
    (await dump([PROGRESS, "--scene", "--list", "--at", "2s", "--json"])).stdout,
  );
  expect(scene).toEqual({
    state: "shell(running)",
    firm: false,
    events: [{ type: "last_message_updated", content: ["50%"] }],
  });
  expect(list[2].scene).toEqual(scene);
});

test("users' scenes take part, their text is escaped, and one that throws is named once", async () => {
  const scene = (body) => `export default (config) => ({ continue: () => null, ${body} })`;
  const { code, stdout, stderr } = await dump([PROGRESS, "--scene", "--list", "--at", "0"], {
    ".ghostspec-scene/bad.ts": scene(
      "priority: 0, state: null, detect() { throw new Error('oops') }",
    ),
    ".ghostspec-scene/mine.ts": scene(
      "priority: 1, state: config._command[0] + '\\x1b[2J', detect: () => []",
    ),
  });
  expect([code, stdout.match(/^ {4}bash\\x1b\[2J$/gm)?.length]).toEqual([0, 5]);
  expect(stderr).toBe(
    'ghostspec: warning: Scene ".ghostspec-scene/bad.ts" failed in detect and was dropped: oops\n',
  );
});

test("another detail is bad usage", async () => {
  expect(await dump([PROGRESS, "--scene=loud"])).toMatchObject({ code: 2, stdout: "" });
});
