import { execFileSync } from "node:child_process";
import {
  existsSync,
  linkSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { FileError, onFile } from "../files/errors.js";
import { withTemporary } from "../files/temporary.js";
import {
  hookScript,
  KEPT,
  linesAfterOurs,
  RUN_AS_HUSKY,
  runAsGit,
  SIGNATURE,
} from "./hook-script.js";

/** Managers that write git's hooks afresh when they are installed, by what their hooks hold. */
const REWRITERS = { lefthook: "LEFTHOOK", "simple-git-hooks": "SKIP_SIMPLE_GIT_HOOKS" };

export interface HookPlace {
  hook: string;
  /** Where husky generates the hooks that git runs. If so, `hook` is a file that gets committed. */
  husky: string | null;
}

const textOf = (path: string): string =>
  existsSync(path) ? onFile(path, "read", () => readFileSync(path, "utf8")) : "";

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

/** Husky 9 points git at `<folder>/_`, which it rewrites, and runs the user's hooks from `<folder>`. */
export function findPushHook(repository: string): HookPlace {
  const hooks = hooksDirectory(repository);
  const folder = dirname(hooks);
  const isHusky =
    basename(hooks) === "_" && (basename(folder) === ".husky" || existsSync(join(hooks, "h")));
  return { hook: join(isHusky ? folder : hooks, "pre-push"), husky: isHusky ? hooks : null };
}

/** Gives the old hook its second name before the first is replaced, so a kill loses nothing. */
function keep(hook: string, kept: string): void {
  const stats = lstatSync(hook, { throwIfNoEntry: false });
  if (!stats || textOf(hook).includes(SIGNATURE)) return;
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

/** `program` is Node and the CLI's script, and `flags` go to each `publish`. Gives the kept hook. */
export function installPushHook(
  { hook, husky }: HookPlace,
  program: readonly string[],
  flags: readonly string[],
): string | null {
  const kept = hook + KEPT;
  return onFile(hook, "write", () => {
    keep(hook, kept);
    const stats = lstatSync(kept, { throwIfNoEntry: false });
    const runKept = husky ? stats && RUN_AS_HUSKY : runAsGit(stats?.isFile() ? textOf(kept) : "");
    const script = hookScript(runKept ?? "", program, flags) + linesAfterOurs(textOf(hook));
    // Renamed by hand, since a hook that is a link must be replaced and not written through.
    withTemporary(dirname(hook), (draft) => {
      writeFileAtomically(draft, script, 0o755);
      renameSync(draft, hook);
    });
    return existsSync(kept) ? kept : null;
  });
}

/** Why an installed hook does not run yet, or will stop running. */
export function hookCaveat(repository: string, { hook, husky }: HookPlace): string | null {
  if (husky) {
    return existsSync(join(husky, "pre-push"))
      ? null
      : "git runs no hook here until husky is installed";
  }
  const folder = join(repository, ".husky");
  if (existsSync(folder) && dirname(hook) !== folder) {
    return "git will stop running this hook when husky is installed. Run --install-hook again then";
  }
  const kept = textOf(hook + KEPT);
  const [manager] = Object.entries(REWRITERS).find(([, sign]) => kept.includes(sign)) ?? [];
  if (!manager) return null;
  return `${manager} replaces this hook when it is next installed. Add "ghostspec publish" to its pre-push commands`;
}
