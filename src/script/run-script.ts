import { FileError } from "../files/errors.js";
import { escapeControls } from "../model/index.js";
import { Session, SessionError } from "../session/index.js";
import type { InputAction, Script, Step } from "./script.js";
import { Waits } from "./waits.js";

const DEADLINE = 10_000;

export interface RunOptions {
  /** Inputs follow each other at once, and do not wait for quiet. */
  realtime: boolean;
  onWarning(warning: string): void;
  onStep?(index: number): void;
}

/** The message gives the file, line and step, and then the screen. */
export class StepFailure extends Error {}

function send(session: Session, action: InputAction): Promise<void> {
  switch (action.kind) {
    case "input":
      return session.bytes(action.text);
    case "type":
      return session.type(action.text);
    case "paste":
      return session.paste(action.text);
    case "press":
      return session.press(...action.keys);
    case "click":
      return session.click(action.target);
    case "resize":
      return session.resize(action.columns, action.rows);
  }
}

function open(script: Script, record: string): Session {
  const { command, environment, cwd, columns, rows, scrollback } = script;
  const options = { command, environment, cwd, columns, rows, scrollback };
  try {
    return Session.open({ ...options, record, deadline: DEADLINE });
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError(script.commandPlace, (error as Error).message, { cause: error });
  }
}

function failure(session: Session, step: Step, number: number, cause: unknown): StepFailure {
  const { message } = cause as Error;
  const screen = cause instanceof SessionError ? "" : `\n\n${session.report()}`;
  const heading = escapeControls(`${step.place}: step ${number} failed: ${step.source}`);
  return new StepFailure(`${heading}\n${message}${screen}`, { cause });
}

/** Runs a script, recording it in real time to a path. A failing step adds a last frame. */
export async function runScript(script: Script, path: string, options: RunOptions): Promise<void> {
  const session = open(script, path);
  let place = script.path;
  const warn = (warning: string): void => options.onWarning(`${place}: ${warning}`);
  const waits = new Waits(session, warn);

  const perform = async ({ action }: Step): Promise<void> => {
    if (action.kind === "wait") return waits.until(action.wait);
    if (action.kind === "marker") return session.recorder?.marker(action.label);
    if (action.kind === "snapshot") {
      if (!(await waits.quiet())) warn("the program never came to rest, so this frame may vary");
      session.snapshot();
      return waits.forgetInput();
    }
    // Input that meets a busy program is echoed at whatever point its output has reached.
    if (!options.realtime) await waits.quiet();
    if (action.kind !== "input" || action.text !== "") waits.beforeInput();
    await send(session, action);
    if (action.kind !== "resize") return;
    await waits.quiet();
    waits.forgetInput();
  };

  try {
    for (const [index, step] of script.steps.entries()) {
      options.onStep?.(index);
      place = step.place;
      await perform(step).catch((error: unknown) => {
        session.snapshot();
        throw failure(session, step, index + 1, error);
      });
    }
    // The last input is usually "quit", and the program may have something to save.
    await waits.quiet();
    for (const warning of session.warnings) options.onWarning(`${script.path}: ${warning}`);
  } finally {
    await session.close();
  }
}
