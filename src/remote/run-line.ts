import { now } from "../live/clock.js";
import { type CommandResult, wasCancelled } from "../session/child/shell.js";
import { unnoticed } from "../session/ending.js";
import type { StepOf } from "../steps/step.js";
import { CallError } from "./calls.js";
import type { KeptSession } from "./kept-session.js";
import type { Reply } from "./reply.js";
import { endThatFits, lastThatFit } from "./view.js";

const MAX_OUTPUT_LINES = 100;
/** How long a command must wait for input before `run` leaves it to the caller. */
const ASKS_AFTER = 150;
const LOOK_INTERVAL = 50;
const CTRL_C = "\x03";

/** Resolves to true once the command has waited for input a while, or to false when it ends. */
async function wantsInput({ session, readiness }: KeptSession, running: Promise<unknown>) {
  const { live } = session;
  let over = false;
  const end = (): void => {
    over = true;
    live.notify();
  };
  running.then(end, end);
  for (let quiet = { since: now(), writes: -1 }; ; ) {
    await live.nextChange(LOOK_INTERVAL);
    if (over) return false;
    const { writes } = live;
    if (writes !== quiet.writes || readiness.status().state === "busy")
      quiet = { since: now(), writes };
    else if (now() - quiet.since >= ASKS_AFTER && !live.exit) return true;
  }
}

/** Returns when the command has ended, or as soon as it wants input. Then there is no `code`. */
export async function runLine(
  kept: KeptSession,
  { command: line, timeout }: StepOf<"run">,
  signal: AbortSignal,
): Promise<Reply> {
  const { session, journal, keyboard, readiness, privacy } = kept;
  if (!kept.opening.shell) {
    throw new CallError("run needs a session that was opened with no command, or with a shell");
  }
  privacy.text(line);
  const left = new AbortController();
  const options = { deadline: timeout, signal: AbortSignal.any([signal, left.signal]) };
  // Waited for out here, since another client may be the one to end the earlier command.
  const atPrompt = () => !readiness.hasJob;
  await session.until(
    { expected: "the shell's prompt", holds: atPrompt, lookAgainIn: () => LOOK_INTERVAL },
    options,
  );
  // Until it has ended, it is only a line that was typed.
  const step = { type: `${line}\n` };
  const { running } = await keyboard.inTurn(async () => {
    keyboard.prepare();
    const running = journal.record(step, () => session.run(line, options));
    running.catch((error: Error) => {
      // The session has cancelled the line, and a saved test must do the same.
      if (wasCancelled(error)) step.type += CTRL_C;
    });
    await Promise.race([session.step().catch(() => {}), running]);
    return { running };
  });
  if (await wantsInput(kept, running)) {
    left.abort();
    return kept.reply({ signal });
  }
  const { output, code } = unnoticed(await running);
  if (journal.current.input === step)
    journal.current.input = { run: { command: line, code, output } };
  return withResult(kept, { output, code }, signal);
}

/** The reply to a line that has ended. */
export async function withResult(
  kept: KeptSession,
  { output, code }: CommandResult,
  signal: AbortSignal,
): Promise<Reply> {
  const reply = await kept.reply({ signal });
  const lines = kept.privacy.text(output).split(/(?<=\n)/);
  const last = lastThatFit(lines.slice(-MAX_OUTPUT_LINES), (one) => one);
  const omitted = lines.length - last.length;
  // Of a line that is too long by itself, the end is better than nothing.
  if (last.length === 0) last.push(`…${endThatFits(lines.at(-1) ?? "")}`);
  return { ...reply, output: last.join(""), code, omitted: omitted || undefined };
}
