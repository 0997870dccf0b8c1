// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables of a spec look like that
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { LOCAL, outcomes, reportOf, sh, specText } from "./spec.support.js";

const PATIENCE = 30_000;
const PASSES = [{ expect: { exit: 0 } }];

test("a failure names the line of the setup or of the shared step, with its output", async () => {
  const cwd = scratchDirectory({
    "it's here/shared.yml": `command: ["true"]
setup:
  - cp "\${SPEC_DIR}/data" \${HOME}/
define:
  look:
    - exec: cat ~/data; false | cat`,
    "it's here/data": "tea\n",
    "a.spec.yml": `extends: it's here/shared.yml
tests:
  - name: setup
    setup:
      - echo one; echo two; exit 3
    steps: [{ use: look }]
  - name: exec
    steps: [{ use: look }]`,
  });
  expect(outcomes(await reportOf(cwd))).toEqual({
    setup: expect.stringMatching(
      /^a.spec.yml:5:9: The setup line .*code 3\nIts output:\n {2}one\n {2}two$/,
    ),
    exec: expect.stringMatching(
      /^it's here\/shared.yml:6:7: .*its code is 1\nIts output:\n {2}tea\n/s,
    ),
  });
});

test.each(["SIGINT", "SIGKILL"])("%s during a setup ends what it has started", async (signal) => {
  const setup = [
    'mkfifo "$SPEC_DIR/pipe"',
    'sleep 600 >"$SPEC_DIR/pipe" &',
    'touch "$SPEC_DIR/started"; wait',
  ];
  const cwd = scratchDirectory({
    "a.spec.yml": specText({ ...sh("true"), setup }, { one: PASSES }),
  });
  const { child, done } = startCli(["test"], {
    cwd,
    env: { ...LOCAL, TMPDIR: scratchDirectory() },
  });
  await vi.waitUntil(() => existsSync(join(cwd, "started")), PATIENCE);
  // The pipe ends when its writer does.
  const pipe = await open(join(cwd, "pipe"));
  child.kill(signal);
  await done;
  expect(await pipe.readFile("utf8")).toBe("");
  await pipe.close();
});

test("a golden holds no part of the workspace's path, however it is cut, wrapped or linked", async () => {
  const program = String.raw`pwd; echo "$HOME/note!"; pwd | tail -c 20; pwd | cut -c "1-$((${"${#PWD}"} - 17))"
    printf '\e]8;;file://%s/a\e\\link\e]8;;\e\\\n' "$PWD"`;
  const options = {
    command: ["bash", "-c", program.replace("${", "$${")],
    workspace: {},
    sizes: ["200x6", "20x20"],
  };
  const steps = [...PASSES, { expect: { screen: "paths" } }];
  const cwd = scratchDirectory({ "a.spec.yml": specText(options, { one: steps }) });
  expect(await reportOf(cwd)).toMatchObject({ code: 0 });
  expect(await reportOf(cwd, ["--repeat", "3"], { CI: "1" })).toMatchObject({ code: 0 });
  for (const TMPDIR of ["/tmp", "/var/tmp"])
    expect(await reportOf(cwd, [], { CI: "1", TMPDIR })).toMatchObject({ code: 0 });
  const golden = readFileSync(join(cwd, "a.spec.paths.200x6.txt"), "utf8");
  expect(golden).toMatch(/0 │░{200}│\n1 │░+\/home\/note! +│/);
});

test("--watch follows a hidden file that is copied, and a shared file even while it is broken", async () => {
  const cwd = scratchDirectory({
    "from/.config/rc": "tea",
    "shared.yml": "command: [cat, .config/rc]\nworkspace: { from: from }",
    "a.spec.yml": specText({ extends: "shared.yml" }, { one: [{ expect: "tea" }] }),
  });
  const { child, output, done } = startCli(["test", "--watch", "--json"], { cwd, env: LOCAL });
  const reports = () => output.stdout.split("\n").slice(0, -1).map(JSON.parse);
  const succeeds = async (round: number) => {
    await vi.waitUntil(() => output.stderr.split("Watching for").length > round + 1, PATIENCE);
    return (await vi.waitUntil(() => reports()[round], PATIENCE)).success;
  };
  expect(await succeeds(0)).toBe(true);
  const changes = [
    ["from/.config/rc", "ale", false],
    ["shared.yml", "command: [", false],
    ["shared.yml", "command: [echo, tea]", true],
  ];
  for (const [index, [name, text, success]] of changes.entries()) {
    writeFileSync(join(cwd, name), text);
    expect(await succeeds(index + 1)).toBe(success);
  }
  child.kill("SIGINT");
  await done;
});
