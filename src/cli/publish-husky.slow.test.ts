import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { finishCapture, finishedCaptures, startCapture } from "../publish/capture/buffer.js";
import { CLI, runCli } from "./cli.support.js";
import { ISOLATED, repository } from "./sharing.support.js";

function project(files = {}, folder = ".husky") {
  const { root, git } = repository(files);
  const env = { ...ISOLATED, HUSKY: undefined };
  let pushes = 0;
  return {
    root,
    git,
    read: (path) => readFileSync(join(root, path), "utf8"),
    install: (...flags) => runCli(["publish", "--install-hook", ...flags], { cwd: root, env }),
    husky: () =>
      execFileSync(process.execPath, [join(ROOT, "node_modules/husky/bin.js"), folder], {
        cwd: root,
        env: { ...process.env, ...env },
      }),
    /** Finishes a capture and pushes. */
    push() {
      startCapture(root, "work", []);
      finishCapture(root);
      const { status } = git("push", "origin", `main:branch-${pushes++}`);
      return { status, waiting: finishedCaptures(root).length };
    },
  };
}

const PUBLISHED = { status: 0, waiting: 0 };

for (const folder of [".husky", "tools/hooks"]) {
  testWith("git", `a hook in ${folder} outlives husky's next install`, async () => {
    const { root, husky, install, push } = project({}, folder);
    husky();
    expect((await install()).stderr).toMatch(
      new RegExp(`${folder}/pre-push\\nCommit it [^\\n]*\\n$`),
    );
    husky();
    expect(push()).toEqual(PUBLISHED);
    expect(readdirSync(join(root, ".ghostspec/store/v1/items"))).toHaveLength(1);
  });
}

testWith("git", "the user's own lines run as husky runs them, before ours and after", async () => {
  // Not executable, without #!, and relying on sh -e.
  const own = 'echo "$1 $(cut -d" " -f1)" >> log\ntest -e allow\nexit 0\n';
  const { root, read, husky, install, push } = project({ ".husky/pre-push": own });
  husky();
  await install();
  appendFileSync(join(root, ".husky/pre-push"), 'echo "added $1" >> log\n');
  await install();
  expect(push()).toEqual({ status: 1, waiting: 1 });
  writeFileSync(join(root, "allow"), "");
  expect(push()).toEqual(PUBLISHED);
  expect(read("log")).toBe(`${"origin refs/heads/main\n".repeat(2)}added origin\n`);

  rmSync(join(root, ".husky/pre-push.before-ghostspec"));
  expect(push()).toEqual({ status: 1, waiting: 1 });
});

testWith("git", "a hook that gets committed names no path of this machine", async () => {
  const { root, read, husky, install, push } = project({ patterns: "secret\n" });
  mkdirSync(join(root, "node_modules/.bin"), { recursive: true });
  symlinkSync(CLI[1], join(root, "node_modules/.bin/ghostspec"));
  husky();
  await install("--to", "shared", "--patterns", "patterns");
  expect(read(".husky/pre-push")).not.toMatch(/['=]\//);
  expect(push()).toEqual(PUBLISHED);
  expect(existsSync(join(root, "shared/v1/items"))).toBe(true);
});

testWith("git", "a hook that will not run, or not for long, is warned of", async () => {
  const { git, install } = project({ ".husky/pre-commit": "" });
  expect((await install()).stderr).toContain("warning: git will stop running this hook");
  git("config", "core.hooksPath", ".husky/_");
  expect((await install()).stderr).toContain("warning: git runs no hook here until husky");
  const managed = project({ ".git/hooks/pre-push": '#!/bin/sh\n[ "$LEFTHOOK" = 0 ] && exit\n' });
  expect((await managed.install()).stderr).toContain("warning: lefthook replaces this hook");
});
