import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { FileError, onFile } from "../../files/errors.js";
import { pathWithin } from "../../files/paths.js";
import { makeShownFolder } from "../../files/scratch-folder.js";
import type { Temporary } from "../../files/temporary.js";
import { unlessThrown } from "../../files/unless.js";
import { checkOptionNames, isRecord, quote, wrongArgument } from "../../model/index.js";
import type { Environment } from "../environment.js";
import { anyPieceOf } from "./random-path.js";
import { COPY_OPTIONS, detachCopy } from "./workspace-copy.js";

export interface WorkspaceOptions {
  /**
   * Contents by relative path, written over the copy. A path that ends in `/` is a directory, and
   * a file that starts with `#!` is executable.
   */
  files?: Readonly<Record<string, string | Uint8Array>>;
  /** A directory to copy. */
  from?: string | URL;
}

/** Each directory of the XDG base directory specification, by its place in the home. */
const XDG_DIRECTORIES = {
  XDG_CONFIG_HOME: ".config",
  XDG_CACHE_HOME: ".cache",
  XDG_DATA_HOME: ".local/share",
  XDG_STATE_HOME: ".local/state",
  XDG_RUNTIME_DIR: ".run",
  XDG_CONFIG_DIRS: ".system/config",
  XDG_DATA_DIRS: ".system/share",
};

/** Inherited variables that lead back to the user's files. Git sets its own while it runs a hook. */
const LEADS_OUT =
  /^(XDG_\w+_(DIR|HOME)|ZDOTDIR|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|CONFIG_GLOBAL))$/;

/** The user's choice of programs for others to start. */
const PERSONAL = /^((\w+_)?EDITOR|VISUAL|(\w+_|MAN)?PAGER)$/;

export function checkWorkspaceOptions(options: WorkspaceOptions): void {
  checkOptionNames("workspace", options, ["files", "from"]);
  const { files = {}, from } = options;
  if (from !== undefined && !(from instanceof URL) && (typeof from !== "string" || !from)) {
    throw wrongArgument("workspace.from", "the path of a directory", from);
  }
  if (!isRecord(files))
    throw wrongArgument("workspace.files", "an object of contents by path", files);
  for (const [name, contents] of Object.entries(files)) {
    if (typeof contents === "string" || ArrayBuffer.isView(contents)) continue;
    throw wrongArgument(`workspace.files[${quote(name)}]`, "a string or bytes", contents);
  }
}

/** A temporary working directory, and beside it a home that holds no files. */
export class Workspace {
  readonly path: string;
  /** The variables that make a program use that home. */
  readonly environment: Environment;
  /** The links in the copy that lead out of it. */
  readonly warnings: string[] = [];
  readonly #root: Temporary;

  constructor({ files = {}, from }: WorkspaceOptions) {
    this.#root = makeShownFolder();
    const root = this.#root.path;
    this.path = join(root, "workspace");
    try {
      this.environment = makeHome(join(root, "home"));
      if (from === undefined) mkdirSync(this.path);
      else this.#copy(from);
      for (const [name, contents] of Object.entries(files)) this.#write(name, contents);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Matches the part of its path, and of its home's, that is new in each run, even if cut short. */
  get randomPart(): RegExp {
    return anyPieceOf(this.#root.path);
  }

  /** The full path of a name, which must stay inside. `option` is where the name was given. */
  resolve(option: string, name: string): string {
    if (typeof name !== "string") throw wrongArgument(option, "a path", name);
    const path = resolve(this.path, name);
    let existing = path;
    while (!unlessThrown(() => lstatSync(existing))) existing = dirname(existing);
    const stays = !isAbsolute(name) && pathWithin(this.path, path) !== null;
    const real = stays && onFile(name, "write", () => realpathSync(existing));
    if (real && pathWithin(this.path, real) !== null) return path;
    const how = stays ? " by a symbolic link" : "";
    throw new TypeError(`${option} has ${quote(name)}, which leaves the workspace${how}`);
  }

  remove(): void {
    this.#root.remove();
  }

  #copy(from: string | URL): void {
    const name = String(from);
    onFile(name, "read", () => {
      const source = realpathSync(from);
      if (!statSync(source).isDirectory()) throw new FileError(name, "it is not a directory");
      cpSync(source, this.path, COPY_OPTIONS);
      this.warnings.push(...detachCopy(source, this.path));
    });
  }

  #write(name: string, contents: string | Uint8Array): void {
    const path = this.resolve("workspace.files", name);
    if (name.endsWith("/") && contents.length > 0) {
      throw new TypeError(`workspace.files has contents for the directory ${quote(name)}`);
    }
    onFile(name, "write", () => {
      mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
      if (name.endsWith("/")) return;
      writeFileSync(path, contents);
      if (Buffer.from(contents.slice(0, 2)).toString() === "#!") chmodSync(path, 0o755);
    });
  }
}

function makeHome(home: string): Environment {
  const environment: Record<string, string | undefined> = { HOME: home, TZ: "UTC" };
  for (const name of Object.keys(process.env)) {
    if (LEADS_OUT.test(name) || PERSONAL.test(name)) environment[name] = undefined;
  }
  for (const [name, place] of Object.entries(XDG_DIRECTORIES)) {
    environment[name] = join(home, place);
    mkdirSync(join(home, place), { recursive: true, mode: 0o700 });
  }
  return environment;
}
