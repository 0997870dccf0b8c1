import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { FileError } from "../files/errors.js";
import { YamlError, type YamlPosition } from "../files/yaml-value.js";
import { Session, type SessionOptions } from "../session/index.js";

/** Finds a program such as `./greet` beside the file. One that only a workspace holds stays as it is. */
export function withProgramBeside(file: string, options: SessionOptions): SessionOptions {
  const [program = "", ...rest] = options.command ?? [];
  if (!program.includes("/")) return options;
  const path = resolve(dirname(file), program);
  const isElsewhere =
    !existsSync(path) && (options.workspace || existsSync(resolve(options.cwd ?? "", program)));
  return isElsewhere ? options : { ...options, command: [path, ...rest] };
}

/** A session that cannot open is a fault at `position`. */
export function openSession(options: SessionOptions, position: YamlPosition): Session {
  try {
    return Session.open(options);
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new YamlError(position, (error as Error).message);
  }
}

/** The part of the workspace's path, and of its home's, that is new in each run. */
export const randomNameOf = (session: Session, { workspace }: SessionOptions): string | undefined =>
  workspace && basename(dirname(session.workspace));
