import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { finishCapture, finishedCaptures } from "../publish/capture/buffer.js";
import { capturing } from "../publish/capture/capture.support.js";
import { runCli, startCli } from "./cli.support.js";
import { ISOLATED } from "./sharing.support.js";

test.each([
  [["--to", "s3:/bucket/prefix"], "", "a bucket is written s3://bucket/prefix"],
  [[], "~/store", "the shell did not expand ~"],
  [["--install-hook", "--to=~/store"], "", "the shell did not expand ~"],
])("publish %j with the store %j makes no directory of a slip", async (args, store, cause) => {
  const { root: cwd } = capturing();
  finishCapture(cwd);
  const env = { ...ISOLATED, GHOSTSPEC_STORE: store };
  expect(await runCli(["publish", ...args], { cwd, env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
  expect([readdirSync(cwd).sort(), finishedCaptures(cwd).length]).toEqual([
    [".ghostspec", ".git"],
    1,
  ]);
});

test("publish says that it leaves out the active capture", async () => {
  const { stderr } = await runCli(["publish"], { cwd: capturing().root, env: ISOLATED });
  expect(stderr).toContain("until you run: ghostspec capture finish");
});

test("serve warns of a directory that holds no items", async () => {
  const cwd = scratchDirectory({ "a.dump": "" });
  const { child, done } = startCli(["serve", "."], { cwd, env: ISOLATED });
  await Promise.race([once(child.stdout, "data"), done]);
  child.kill();
  expect((await done).stderr).toContain(`warning: nothing has been published to ${cwd}`);
});
