import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { FileError } from "../files/errors.js";
import { placeOf, YamlError, type YamlPosition } from "../files/yaml-value.js";
import { Session, type SessionOptions, SetupError } from "../session/index.js";

/** Its message has the lines of an output, which a `YamlError` would escape. */
export class SetupFailure extends Error {
  constructor(
    message: string,
    readonly position: YamlPosition,
  ) {
    super(message);
  }
}

/** Finds a program such as `./greet` beside the file. One that only a workspace holds stays as it is. */
export function withProgramBeside(file: string, options: SessionOptions): SessionOptions {
  const [program = "", ...rest] = options.command ?? [];
  if (!program.includes("/")) return options;
  const path = resolve(dirname(file), program);
  const isElsewhere =
    !existsSync(path) && (options.workspace || existsSync(resolve(options.cwd ?? "", program)));
  return isElsewhere ? options : { ...options, command: [path, ...rest] };
}

/** A session that cannot open is a fault at `position`, or at the line of its setup that failed. */
export async function openSession(
  options: SessionOptions,
  position: YamlPosition,
  setupAt: readonly YamlPosition[],
  signal?: AbortSignal,
): Promise<Session> {
  try {
    return await Session.start(options, { signal });
  } catch (error) {
    if (error instanceof FileError) throw error;
    if (!(error instanceof SetupError)) throw new YamlError(position, (error as Error).message);
    const place = setupAt[error.index] ?? position;
    throw new SetupFailure(`${placeOf(place)}: ${error.message}`, place);
  }
}

/** The part of the workspace's path, and of its home's, that is new in each run. */
export const randomNameOf = (session: Session, { workspace }: SessionOptions): string | undefined =>
  workspace && basename(dirname(session.workspace));
