import { type ChecksOption, chooseChecks } from "../checks/index.js";
import type { EmulatorOptions } from "../emulator/index.js";
import { checkOptional, checkOptionNames, isRecord, wrongArgument } from "../model/index.js";
import { checkPipeOptions } from "../pty/index.js";
import { SHELL_NAMES, type ShellName } from "./child/shell-setup.js";
import { checkWorkspaceOptions, type WorkspaceOptions } from "./child/workspace.js";
import { checkDelays, DELAY_NAMES, type Delays } from "./delays.js";
import type { Environment } from "./environment.js";
import { checkSetup } from "./outside/outside.js";
import { checkReplyDelay, type ReplyDelay } from "./replies.js";
import { checkDeadline } from "./wait.js";

export interface SessionOptions extends Omit<EmulatorOptions, "onReply">, Delays {
  /** How long a wait may take, in milliseconds: 2000 in memory and 5000 with a command. */
  deadline?: number;
  /** Variables for the program, over the terminal's own. `undefined` removes one. */
  environment?: Environment;
  /** A program and its arguments, to run on a pseudo-terminal. No shell reads them. */
  command?: readonly string[];
  /** In place of a command: a shell without the user's configuration, for `run`. */
  shell?: ShellName;
  /** A temporary working directory and an empty home, which are removed at the close. */
  workspace?: WorkspaceOptions;
  /** The command can write only to its workspace, which this implies, and reaches no socket. */
  sandbox?: boolean;
  /** Lines for bash, which run in the workspace before the program starts. They imply a workspace. */
  setup?: string | readonly string[];
  /** The command's working directory. With a workspace, it is relative to that. */
  cwd?: string;
  /** The command reads this from a pipe, while its output stays a terminal. */
  stdin?: string | Uint8Array;
  /** Keeps the command's standard error off the screen, in `session.stderr`. */
  stderr?: "pipe";
  /** Answers the program's queries this many milliseconds late, as over ssh, or `"never"`. */
  replyDelay?: ReplyDelay;
  /** Keeps its standard output off the screen, in `session.stdout`. */
  stdout?: "pipe";
  /** A file to record the session to. Each `snapshot()` marks a frame in it. */
  record?: string;
  /** Whether the recording also holds what was typed, which may be secret. */
  recordInput?: boolean;
  /** Follows rows as they move, for `session.tracked`. Writes take longer. */
  track?: boolean;
  /** Which checks judge the session at its close: `"all"`, or such as `{ crash: false }`. */
  checks?: ChecksOption;
}

export interface WaitOptions {
  /** In milliseconds, instead of the session's. */
  deadline?: number;
  /** Ends the wait early, with a `WaitError` whose reason is "aborted". */
  signal?: AbortSignal;
}

const OPTION_NAMES = [
  "columns",
  "rows",
  "scrollback",
  "theme",
  "capabilities",
  "keyboard",
  "deadline",
  "environment",
  "command",
  "shell",
  "workspace",
  "sandbox",
  "setup",
  "cwd",
  "stdin",
  "stdout",
  "stderr",
  "record",
  "recordInput",
  "track",
  "checks",
  "replyDelay",
  ...DELAY_NAMES,
] satisfies (keyof SessionOptions)[];

export function checkSessionOptions(options: SessionOptions): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError("Session.open takes its options first, even if they are {}");
  }
  checkOptionNames("Session.open", options, OPTION_NAMES);
  checkDelays(options);
  checkReplyDelay(options.replyDelay);
  chooseChecks(options.checks);
  const { command, cwd, deadline, environment, track, recordInput } = options;
  checkOptional("track", track, "boolean");
  checkOptional("recordInput", recordInput, "boolean");
  checkOptional("sandbox", options.sandbox, "boolean");
  if (options.sandbox && !command) throw new TypeError("sandbox needs a command");
  checkOptional("cwd", cwd, "string");
  checkPipeOptions(options);
  if (environment !== undefined && !isRecord(environment))
    throw wrongArgument("environment", 'an object such as { LANG: "C" }', environment);
  if (deadline !== undefined) checkDeadline("deadline", deadline);
  if (command !== undefined && !Array.isArray(command)) {
    throw new TypeError(
      'command is an array of a program and its arguments, such as ["vim", "notes.txt"]',
    );
  }
  if (options.record !== undefined && (typeof options.record !== "string" || !options.record)) {
    throw new TypeError('record is the path of a file to write, such as "login.dump"');
  }
  if (options.recordInput && !options.record) throw new TypeError("recordInput needs record");
  const { shell, workspace } = options;
  if (options.setup !== undefined) checkSetup(options.setup);
  if (workspace !== undefined) checkWorkspaceOptions(workspace);
  if (shell !== undefined && !SHELL_NAMES.includes(shell))
    throw new TypeError(`shell is "bash", "zsh" or "fish", not ${String(shell)}`);
  if (shell && command) throw new TypeError("Give a shell or a command, not both");
  if (cwd !== undefined && command === undefined && !shell)
    throw new TypeError("cwd needs a command to run in it");
  for (const name of ["stdin", "stdout", "stderr"] as const) {
    if (options[name] !== undefined && !command) throw new TypeError(`${name} needs a command`);
  }
}

export function deadlineOf(options: WaitOptions, fallback: number): number {
  if (typeof options !== "object" || options === null)
    throw new TypeError("Give a deadline as { deadline: milliseconds }");
  checkOptionNames("A wait", options, ["deadline", "signal"]);
  if (options.signal !== undefined && typeof options.signal?.aborted !== "boolean")
    throw new TypeError("signal is an AbortSignal, such as the `signal` of an AbortController");
  checkDeadline("deadline", options.deadline ?? fallback);
  return options.deadline ?? fallback;
}
