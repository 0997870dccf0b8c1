import { execFileSync } from "node:child_process";
import {
  existsSync,
  linkSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { FileError, onFile } from "../files/errors.js";
import { CAPTURES } from "./project.js";

const SIGNATURE =
  "# Written by `ghostspec publish --install-hook`, which replaces it when run again.";
const KEPT = ".before-ghostspec";
const SHELL = /^#! *((?:\/usr\/bin\/env +|\S*\/)(?:ba|da|k|z)?sh(?: +-[a-z]+)?) *\n/;

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function hooksDirectory(directory: string): string {
  try {
    const path = execFileSync("git", ["rev-parse", "--git-path", "hooks"], {
      cwd: directory,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    });
    return resolve(directory, path.replace(/\n$/, ""));
  } catch (error) {
    const said = String((error as { stderr?: string }).stderr ?? "").trim();
    throw new FileError(directory, `cannot install a hook: ${said || "git is not installed"}`);
  }
}

/** A shell script is sourced, so that `$0` still says pre-push: husky and its like go by that. */
function runKept(kept: string): string {
  const isFile = lstatSync(kept, { throwIfNoEntry: false })?.isFile();
  const shell = isFile && SHELL.exec(readFileSync(kept, "utf8"))?.[1];
  if (!shell) return `"$0${KEPT}" "$@"`;
  return `${shell.split(/ +/).map(quoted).join(" ")} -c '. "$0${KEPT}"' "$0" "$@"`;
}

function script(kept: string, program: readonly string[], flags: readonly string[]): string {
  const publish = ["publish", ...flags].map(quoted).join(" ");
  return `#!/bin/sh
${SIGNATURE}
if [ -x "$0${KEPT}" ]; then
  ${runKept(kept)} || exit
fi

set -- ${CAPTURES}/finished/*
[ -e "$1" ] || exit 0

if ${program.map((path) => `[ -e ${quoted(path)} ]`).join(" && ")}; then
  set -- ${program.map(quoted).join(" ")}
else
  set -- ghostspec
fi
PATH="$PWD/node_modules/.bin:$PATH" "$@" ${publish} </dev/null && exit 0
echo "ghostspec: publishing failed, so the push is aborted. The captures are kept." >&2
exit 1
`;
}

/** Gives the old hook its second name before the first is replaced, so a kill loses nothing. */
function keep(hook: string, kept: string): void {
  const stats = lstatSync(hook, { throwIfNoEntry: false });
  if (!stats || (existsSync(hook) && readFileSync(hook, "utf8").includes(SIGNATURE))) return;
  if (existsSync(kept)) {
    if (existsSync(hook) && readFileSync(kept).equals(readFileSync(hook))) return;
    throw new FileError(
      kept,
      "an earlier hook is kept here, and pre-push has changed since. Merge the two or remove one",
    );
  }
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(hook), kept);
  else linkSync(hook, kept);
}

/** `program` is Node and the CLI's script, and `flags` go to each `publish` that the hook runs. */
export function installPushHook(
  directory: string,
  program: readonly string[],
  flags: readonly string[],
): { hook: string; kept: string | null } {
  const hook = join(hooksDirectory(directory), "pre-push");
  const kept = hook + KEPT;
  // Renamed by hand, since a hook that is a link must be replaced and not written through.
  const draft = `${hook}.${process.pid}.tmp`;
  onFile(hook, "write", () => {
    try {
      keep(hook, kept);
      writeFileAtomically(draft, script(kept, program, flags), 0o755);
      renameSync(draft, hook);
    } finally {
      rmSync(draft, { force: true });
    }
  });
  return { hook, kept: existsSync(kept) ? kept : null };
}
