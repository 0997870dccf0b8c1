// Carries out a call on a kept session. A step runs as its definition says, with what a session
// that has several callers adds: their inputs take turns, and each is noted for `save`.
import type { Check } from "../codegen/steps.js";
import { DURATIONS } from "../pacing/index.js";
import { type CommandResult, callSite, type InputAction, SessionError } from "../session/index.js";
import { verbOf } from "../steps/step.js";
import type { StepContext } from "../steps/verb.js";
import { CallError, type CallOf, type StepCall } from "./calls.js";
import { choose } from "./choose.js";
import type { KeptSession } from "./kept-session.js";
import { point, targetsOf } from "./point.js";
import type { Reply } from "./reply.js";
import { runLine, withResult } from "./run-line.js";
import { show } from "./show.js";

/** A program that starts may sleep on a file, a child or the network before it shows anything. */
const START_ASLEEP = 1000;

function contextOf({ session, scenes, waits }: KeptSession, signal: AbortSignal): StepContext {
  const refuse = (what: string): never => {
    throw new CallError(`only a spec can have ${what}`);
  };
  return {
    ...{ session, waits, signal },
    site: callSite(contextOf),
    send: async (input) => void (await session.perform(input)),
    beforeInput: async () => {},
    scenes: async () => scenes,
    golden: () => refuse("a golden. Give the screen itself, with a newline after each row"),
    warn: (warning) => session.warn(warning),
    run: () => refuse("steps inside a step"),
  };
}

function send(kept: KeptSession, call: StepCall, input: InputAction, signal: AbortSignal) {
  const { keyboard } = kept;
  if (targetsOf(input).length > 0) return point(kept, call, input, signal);
  return keyboard.whileWanted(signal, async () => {
    if (input.type === "type") await keyboard.type(input.text, call.variable);
    else if (input.type === "press") await keyboard.press(input.keys);
    else if (input.type === "paste") await keyboard.paste(input.text);
    else if (input.type === "bytes") await keyboard.bytes(String(input.data));
    else await keyboard.send(call.written, input);
  });
}

async function step(kept: KeptSession, call: StepCall, signal: AbortSignal): Promise<Reply> {
  const { keyboard, journal, opening } = kept;
  const { action, written } = call;
  if (action.kind === "run") return runLine(kept, action, signal);
  const verb = verbOf(action);
  const lack = verb.needs?.(action, { ...opening.options, shell: opening.shell });
  if (lack) throw new CallError(lack);
  const run = async () => verb.run(action, contextOf(kept, signal));
  if (action.kind === "expect") {
    await run().catch((error: unknown) => {
      const { timeout, ...claim } = written.expect as Check;
      // One that was only too hasty would fail now and then, so the test gives it the usual time.
      const isHasty = (action.timeout ?? 0) < kept.session.deadline;
      if (error instanceof SessionError && !signal.aborted)
        journal.checked(isHasty ? claim : { ...claim, timeout }, false);
      throw error;
    });
    journal.checked(written.expect as Check, true);
    return kept.reply({ signal, asleep: DURATIONS.frame });
  }
  if (action.kind === "exec") {
    const ran = await keyboard.inTurn(() => journal.record(written, run));
    return withResult(kept, ran as CommandResult, signal);
  }
  if (action.kind === "choose") await choose(kept, action.label, call.timeout, signal);
  else if ("input" in action) await send(kept, call, action.input, signal);
  else {
    await keyboard.inTurn(() => {
      keyboard.endPassword();
      return journal.record(written, run);
    });
  }
  return kept.reply({ signal });
}

async function waitUntilIdle(kept: KeptSession, { timeout }: CallOf<"wait">, signal: AbortSignal) {
  const { session, readiness } = kept;
  const deadline = timeout ?? session.deadline;
  const { state } = await readiness.reaction({ asleep: deadline, working: deadline, signal });
  if (state !== "busy") return kept.reply({ signal });
  throw session.failure(
    { expected: "the program to wait for input or to exit" },
    `, but it was still busy after ${deadline} ms`,
  );
}

export function act(
  kept: KeptSession,
  call: CallOf<"open"> | CallOf<"wait"> | CallOf<"show"> | StepCall,
  signal: AbortSignal,
): Promise<Reply> {
  switch (call.verb) {
    case "open":
      return kept.reply({ asleep: START_ASLEEP, working: kept.session.deadline, signal });
    case "wait":
      return waitUntilIdle(kept, call, signal);
    case "show":
      return show(kept, call, signal);
    case "step":
      return step(kept, call, signal);
  }
}
