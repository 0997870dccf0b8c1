// A copy of a directory keeps its links and git's pointers, and a test that wrote through one would
// change the original.
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { pathWithin } from "../../files/paths.js";
import { unlessThrown } from "../../files/unless.js";
import { quote } from "../../model/index.js";

const MAX_LINKS = 40;
const MAX_NAMED = 5;

/** Without `verbatimSymlinks`, a relative link is rewritten to lead back into the original. */
export const COPY_OPTIONS = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };

/** Where a write to the path would land, even if nothing is there yet. */
function destinationOf(path: string, links = MAX_LINKS): string {
  const real = unlessThrown(() => realpathSync.native(path));
  if (real) return real;
  const directory = destinationOf(dirname(path), links);
  const place = join(directory, basename(path));
  const target = links > 0 && unlessThrown(() => readlinkSync(place));
  return target ? destinationOf(resolve(directory, target), links - 1) : place;
}

/** The directory that one of git's one-line files names. */
function pointerIn(file: string, prefix = ""): string | undefined {
  const text = unlessThrown(() => readFileSync(file, "utf8").trim());
  if (!text?.startsWith(prefix)) return undefined;
  return destinationOf(resolve(dirname(file), text.slice(prefix.length).trim()));
}

/** Puts something else in the place of an entry, also in a directory that was copied read-only. */
function replace(path: string, make: () => void): void {
  const { mode } = statSync(dirname(path));
  chmodSync(dirname(path), mode | 0o700);
  rmSync(path, { recursive: true, force: true });
  make();
  chmodSync(dirname(path), mode);
}

const rewrite = (path: string, text: string): void =>
  replace(path, () => writeFileSync(path, text));

class Copy {
  readonly leadOut: string[] = [];

  constructor(
    readonly source: string,
    readonly root: string,
  ) {}

  /** `original` is the directory that `directory` was copied from. */
  detach(original: string, directory: string): void {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      const [from, path] = [join(original, entry.name), join(directory, entry.name)];
      if (entry.isDirectory()) this.detach(from, path);
      else if (entry.name === ".git" && this.#ownRepository(from, path)) continue;
      else if (entry.isSymbolicLink()) this.#relink(from, path);
    }
    if (["HEAD", "objects", "refs"].every((name) => existsSync(join(directory, name))))
      this.#detachRepository(original, directory);
  }

  /** The copy of a path, if it has one. */
  #copyOf(path: string | undefined): string | undefined {
    const way = path === undefined ? null : pathWithin(this.source, path);
    return way === null ? undefined : join(this.root, way);
  }

  #relink(original: string, path: string): void {
    const target = destinationOf(original);
    const copy = this.#copyOf(target);
    const written = readlinkSync(path);
    const staysInside =
      !isAbsolute(written) && pathWithin(this.root, resolve(dirname(path), written)) !== null;
    if (!copy) this.leadOut.push(`${quote(relative(this.root, path))} to ${quote(written)}`);
    else if (!staysInside)
      replace(path, () => symlinkSync(relative(dirname(path), copy) || ".", path));
  }

  /** A worktree's or a submodule's `.git` only points at its repository. False if this one does not. */
  #ownRepository(original: string, path: string): boolean {
    const isLinked = statSync(original, { throwIfNoEntry: false })?.isDirectory();
    const own = isLinked ? destinationOf(original) : pointerIn(original, "gitdir:");
    if (!own || !existsSync(own)) return false;
    const copy = this.#copyOf(own);
    if (copy) {
      rewrite(path, `gitdir: ${relative(dirname(path), copy)}\n`);
      return true;
    }
    const common = pointerIn(join(own, "commondir")) ?? own;
    // What belongs to the main worktree, such as a merge in progress, is not this one's.
    const isMains = (name: string): boolean =>
      /^(worktrees|index|[A-Z_]+|rebase-\w+|sequencer|config\.worktree)$/.test(name);
    replace(path, () => {
      const filter = (from: string): boolean => own === common || !isMains(relative(common, from));
      cpSync(common, path, { ...COPY_OPTIONS, filter });
      if (own !== common) cpSync(own, path, COPY_OPTIONS);
    });
    for (const name of ["commondir", "gitdir", "locked"]) rmSync(join(path, name), { force: true });
    this.#editSettings(path, (name, line) => (name === "bare" || name === "worktree" ? "" : line));
    this.detach(common, path);
    return true;
  }

  /** A repository names its worktrees, and the objects that it borrows. */
  #detachRepository(original: string, path: string): void {
    this.#editSettings(path, (name, line, value) => {
      if (name !== "worktree") return line;
      const copy = this.#copyOf(destinationOf(resolve(original, value)));
      return copy ? `\tworktree = ${JSON.stringify(relative(path, copy))}` : "";
    });
    for (const name of unlessThrown(() => readdirSync(join(path, "worktrees"))) ?? []) {
      const entry = join(path, "worktrees", name);
      const copy = this.#copyOf(pointerIn(join(original, "worktrees", name, "gitdir")));
      if (copy) rewrite(join(entry, "gitdir"), `${copy}\n`);
      else replace(entry, () => {});
    }
    const borrowed = join(path, "objects/info/alternates");
    if (!lstatSync(borrowed, { throwIfNoEntry: false })?.isFile()) return;
    const absolute = (line: string): string => resolve(original, "objects", line);
    rewrite(borrowed, readFileSync(borrowed, "utf8").replace(/^\..*/gm, absolute));
  }

  #editSettings(
    repository: string,
    edit: (name: string, line: string, value: string) => string,
  ): void {
    for (const file of ["config", "config.worktree"].map((name) => join(repository, name))) {
      const text = unlessThrown(() => readFileSync(file, "utf8"));
      const edited = text?.replace(
        /^[ \t]*(\w+)[ \t]*=[ \t]*"?(.*?)"?[ \t]*$/gm,
        (line, name, value) => edit(name.toLowerCase(), line, value),
      );
      if (edited !== undefined && edited !== text) rewrite(file, edited);
    }
  }
}

/** Makes a fresh copy lead nowhere into its source. Returns a warning if links lead elsewhere. */
export function detachCopy(source: string, root: string): string[] {
  const copy = new Copy(source, root);
  copy.detach(source, root);
  const links = copy.leadOut.sort();
  if (links.length === 0) return [];
  const more = links.length > MAX_NAMED ? `, and ${links.length - MAX_NAMED} more` : "";
  const named = links.slice(0, MAX_NAMED).join(", ");
  return [`Links lead out of the workspace, so a write through one stays: ${named}${more}`];
}
