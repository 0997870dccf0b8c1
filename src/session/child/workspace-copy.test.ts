import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { openSession } from "../apps.support.js";

const GIT = `export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@b GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@b
  unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; set -e;`;
const REPOSITORY = "git init -qb main main; cd main; echo a >a; git add a; git commit -qm first;";

const shell = (cwd: string, script: string): string =>
  execFileSync("sh", ["-c", GIT + script], { cwd, encoding: "utf8", stdio: "pipe" });
const stateOf = (directory: string): string =>
  shell(directory, "find . -type f -exec cksum {} + | sort; find . | sort");

const LAYOUTS = {
  "a worktree": ["git worktree add -q ../copied -b side", "copied", "."],
  "a worktree of a bare repository": [
    "git clone -q --bare . ../bare; git -C ../bare worktree add -q ../copied",
    "copied",
    ".",
  ],
  "a repository with a worktree elsewhere": ["git worktree add -q ../other", "main", "."],
  "a repository that holds its worktree": ["git worktree add -q inner", "main", "inner"],
  "a repository whose settings name its files": ['git config core.worktree "$PWD"', "main", "."],
  "a linked .git": ["mv .git ../store; ln -s ../store .git", "main", "."],
  "a submodule": [
    "git init -q ../top; cd ../top; git -c protocol.file.allow=always submodule -q add ../main sub",
    "top/sub",
    ".",
  ],
};

for (const [name, [layout, from = "", inside = ""]] of Object.entries(LAYOUTS)) {
  testWith("git", `a commit in a copy of ${name} changes nothing outside it`, () => {
    const original = scratchDirectory();
    shell(original, REPOSITORY + layout);
    const before = stateOf(original);
    const { workspace } = openSession({ workspace: { from: join(original, from) } });
    const script = `git status --short; echo b >a; git commit -qam second; git log --format=%s
      git reset -q --hard HEAD~; git worktree remove --force other 2>/dev/null || true`;
    expect(shell(join(workspace, inside), script)).toBe("second\nfirst\n");
    expect(stateOf(original)).toBe(before);
  });
}

test("a link into the original leads into the copy, and one to elsewhere is named", () => {
  const original = scratchDirectory({ "from/sub/a": "old", elsewhere: "" });
  const links = `ln -s "$PWD/sub/a" absolute; ln -s ../from/sub around; ln -s "$PWD/new" dangling
    ln -s "$PWD/sub" ../alias; ln -s "$PWD/../alias/a" twice; ln -s "$PWD/../elsewhere" sub/out`;
  shell(join(original, "from"), links);
  const before = stateOf(original);
  const session = openSession({ workspace: { from: join(original, "from") } });
  const writes = "for name in absolute around/a twice dangling; do printf + >>$name; done";
  expect(shell(session.workspace, `${writes}; cat sub/a new`)).toBe("old++++");
  expect(stateOf(original)).toBe(before);
  expect(session.warnings).toEqual([expect.stringMatching(/: "sub\/out" to "[^"]*elsewhere"$/)]);
});
