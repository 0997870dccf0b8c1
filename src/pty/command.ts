import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import { readInto } from "./procfs.js";

/** Where execvp looks when the environment has no PATH. */
const DEFAULT_PATH = "/bin:/usr/bin";
/** Where we look for the system's own tools, whatever the child's PATH is. */
export const SYSTEM_PATH = `${DEFAULT_PATH}:${process.env.PATH ?? ""}`;
const INTERPRETER_LINE_BYTES = 256;
const MISSING = "does not exist";

/** The program cannot be started. */
export class CommandError extends Error {
  /** Something that it needs is not there, as opposed to being there and unfit. */
  readonly missing: boolean;

  constructor(program: string, { text, missing }: Fault) {
    super(`Cannot run ${quote(program)}: ${text}`);
    this.missing = missing;
  }
}

interface Fault {
  text: string;
  missing: boolean;
}

const about = (subject: string, fault: string | null, hint = ""): Fault | null =>
  fault === null ? null : { text: `${subject} ${fault}${hint}`, missing: fault === MISSING };

/** Throws for what would otherwise show only as exit code 1, or as a silently cut argument. */
export function checkCommand(
  command: readonly string[],
  cwd: string,
  env: Record<string, string>,
): void {
  if (!Array.isArray(command)) {
    throw new TypeError('command must be an array of arguments, such as ["vim", "notes.txt"]');
  }
  for (const [index, argument] of command.entries()) checkText(`command[${index}]`, argument);
  const [program] = command;
  if (!program) throw new TypeError("command is empty: its first element must name a program");
  checkText("cwd", cwd);
  for (const [name, value] of Object.entries(env)) {
    if (!/^[^=\0]+$/.test(name)) {
      throw new TypeError(`${quote(name)} cannot be the name of an environment variable`);
    }
    checkText(`environment variable ${name}`, value);
  }

  const fault =
    about(`the working directory ${quote(cwd)}`, faultOf(cwd, "directory")) ??
    programFault(program, cwd, env.PATH ?? DEFAULT_PATH);
  if (fault) throw new CommandError(program, fault);
}

export function findProgram(name: string, path: string): string | undefined {
  const candidates = path.split(":").map((folder) => resolve(folder, name));
  return candidates.find((file) => faultOf(file, "file") === null);
}

function checkText(place: string, value: unknown): void {
  if (typeof value !== "string") throw new TypeError(`${place} is ${typeof value}, not a string`);
  if (value.includes("\0")) throw new TypeError(`${place} contains a NUL byte`);
}

function programFault(program: string, cwd: string, path: string): Fault | null {
  const searched = !program.includes("/");
  const candidates = (searched ? path.split(":") : [""]).map((dir) => resolve(cwd, dir, program));
  let firstFault: Fault | undefined;
  for (const file of candidates) {
    const ownFault = about(quote(file), faultOf(file, "file"));
    const fault = ownFault ?? interpreterFault(file, cwd);
    if (fault === null) return null;
    if (!ownFault?.missing || !searched) firstFault ??= fault;
  }
  const hint = /\s/.test(program) ? "; give each argument as its own element of command" : "";
  const { text, missing } = firstFault ?? { text: `it is not on PATH (${path})`, missing: true };
  return { text: text + hint, missing };
}

function faultOf(path: string, kind: "file" | "directory"): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return MISSING;
    if (!(kind === "file" ? stats.isFile() : stats.isDirectory())) return `is not a ${kind}`;
    accessSync(path, constants.X_OK);
    return null;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOTDIR") return MISSING;
    if (code !== "EACCES") return `cannot be reached (${code})`;
    return kind === "file" ? "is not executable" : "cannot be entered";
  }
}

function interpreterFault(script: string, cwd: string): Fault | null {
  const interpreter = /^#![ \t]*([^ \t\n\0]+)[ \t\n]/.exec(headOf(script))?.[1];
  if (interpreter === undefined) return null;
  const fault = faultOf(resolve(cwd, interpreter), "file");
  const hint = interpreter.endsWith("\r") ? " (the script has CRLF line ends)" : "";
  return about(`${quote(script)} names the interpreter ${quote(interpreter)}, which`, fault, hint);
}

function headOf(file: string): string {
  const head = Buffer.alloc(INTERPRETER_LINE_BYTES);
  // A program may be executable without being readable.
  return head.toString("utf8", 0, readInto(head, file) ?? 0);
}

function quote(text: string): string {
  return JSON.stringify(text);
}
