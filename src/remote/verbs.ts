// Each call on an open session, as the library's actions and matchers.
import { runMatcher } from "../assert/index.js";
import { currentGrid, Locator } from "../model/index.js";
import { callSite, type Session, type WaitOptions } from "../session/index.js";
import { CallError, type CallOf } from "./calls.js";
import type { KeptSession } from "./kept-session.js";
import type { Reply } from "./reply.js";
import { runLine } from "./run-line.js";
import { locatorAt } from "./save/aim.js";
import { type Check, defined, linksOf, matcherFor, placeOf, type Target } from "./steps.js";

/** How long `show` lets a program finish its frame. */
const GLANCE = 100;
/** A program that starts may sleep on a file, a child or the network before it shows anything. */
const START_ASLEEP = 1000;
/** How long a `choose` whose turn has come may hold up other inputs, if its question has gone. */
const REPAINT = 150;

type Acting = CallOf<
  | "open"
  | "type"
  | "press"
  | "paste"
  | "click"
  | "scroll"
  | "resize"
  | "choose"
  | "run"
  | "wait"
  | "show"
>;

function checkRegex(source: string | undefined): void {
  try {
    if (source !== undefined) new RegExp(source);
  } catch (error) {
    throw new CallError((error as Error).message);
  }
}

function checkOf({ verb, name, not, printed, ...given }: CallOf<"wait">): Check | null {
  const { text, regex, exit, timeout, ...narrowing } = defined(given);
  checkRegex(regex);
  if (text !== undefined && regex !== undefined)
    throw new CallError("give text or a regex, not both");
  const pattern = regex === undefined ? text : { regex };
  const narrows = Object.values(narrowing).some((value) => value !== false);
  if (exit !== undefined) {
    if (pattern || narrows || not || printed) throw new CallError("exit is a check of its own");
    return defined({ exit, timeout });
  }
  if (printed) {
    if (!pattern || narrows) throw new CallError("printed takes text or a regex, and no place");
    return defined({ printed: pattern, negated: not, timeout });
  }
  if (pattern || narrowing.pane) return defined({ ...given, negated: not });
  if (narrows || not) throw new CallError("give the text to look for, or a pane");
  return null;
}

async function verify(session: Session, check: Check, options: WaitOptions): Promise<void> {
  const { name, subject, args } = matcherFor(check);
  if (name === "waitForExit") return void (await session.waitForExit(options));
  const host = { grid: () => currentGrid(session.screen), owner: session };
  const context = {
    negated: !!check.negated,
    site: () => callSite(verify),
    storedScreen(): never {
      throw new Error("a session stores no screens");
    },
  };
  const on = subject.length > 0 ? Locator.on(host, subject) : session;
  await runMatcher(name, context, on, [...args, options]);
}

async function wait(kept: KeptSession, call: CallOf<"wait">, signal: AbortSignal): Promise<Reply> {
  const { session, readiness, journal } = kept;
  const check = checkOf(call);
  const deadline = call.timeout ?? session.deadline;
  if (check) {
    // An absence would hold on a screen that the program has yet to paint.
    if (check.negated || check.count === 0) await readiness.reaction({ signal });
    await verify(session, check, { deadline, signal });
    journal.current.checks.push(check);
  } else {
    const { state } = await readiness.reaction({ asleep: deadline, working: deadline, signal });
    if (state === "busy") {
      throw session.failure(
        { expected: "the program to wait for input or to exit" },
        `, but it was still busy after ${deadline} ms`,
      );
    }
  }
  return kept.reply({ signal, ...(check && { asleep: GLANCE }) });
}

/** Waits outside the queue of inputs, so that other clients can go on. */
async function aim(kept: KeptSession, call: CallOf<"click" | "scroll">, signal: AbortSignal) {
  const { text, regex, pane, highlighted, nth, row, column, timeout } = call;
  checkRegex(regex);
  const where = defined({ pane, text, regex, highlighted, nth });
  const located = text !== undefined || regex !== undefined || pane !== undefined;
  if (located && row === undefined && column === undefined) {
    await kept.session.perform({
      type: "waitFor",
      target: linksOf(where),
      options: { deadline: timeout, signal },
    });
    return where;
  }
  const narrows = Object.keys(where).length > 0;
  if (!narrows && row !== undefined && column !== undefined) return { row, column };
  if (call.verb === "scroll" && !narrows && (row ?? column) === undefined) return undefined;
  throw new CallError(`${call.verb} takes text, or else both a row and a column`);
}

async function point(kept: KeptSession, call: CallOf<"click" | "scroll">, signal: AbortSignal) {
  const target: Target | undefined = await aim(kept, call, signal);
  const { keyboard, session } = kept;
  const options = defined({ count: call.count, modifiers: call.modifiers });
  await keyboard.inTurn(() => {
    const at = target && placeOf(target);
    const saved = target && locatorAt(currentGrid(session.screen), target);
    if (call.verb === "scroll") {
      const { direction } = call;
      const step = { scroll: defined({ direction, ...options, at: saved }) };
      return keyboard.send(step, { type: "scroll", direction, options: { ...options, at } });
    }
    const buttons = defined({ ...options, button: call.button });
    const step = { click: { ...saved, ...buttons } };
    return keyboard.send(step, { type: "click", target: at ?? [], options: buttons });
  });
}

async function show(kept: KeptSession, call: CallOf<"show">, signal: AbortSignal): Promise<Reply> {
  const status = await kept.readiness.reaction({ asleep: GLANCE, working: GLANCE, signal });
  if (call.as !== "transcript") {
    const shown = call.as === "snapshot" ? kept.view.whole() : kept.view.show();
    return { ...kept.masked(status), ...shown };
  }
  const { text, overflow } = kept.session.readTranscript();
  const all = kept.privacy.text(text).split("\n");
  const { from = 1, lines = Infinity } = call;
  const part = all.slice(from - 1, from - 1 + lines);
  const omitted = all.length - (from - 1) - part.length;
  return {
    ...kept.masked(status),
    transcript: part.join("\n"),
    ...(omitted > 0 && { omitted, more: `go on from line ${from + part.length}` }),
    ...(overflow && { warnings: [overflow] }),
  };
}

/** A question that shows `[y/n]` calls those options Yes and No. */
function labelFor(given: string, options: readonly { label: string }[]): string {
  const has = (label: string): boolean => options.some((option) => option.label === label);
  const spelled = given === "y" ? "Yes" : given === "n" ? "No" : given;
  return !has(given) && has(spelled) ? spelled : given;
}

async function choose(
  kept: KeptSession,
  { label, timeout }: CallOf<"choose">,
  signal: AbortSignal,
) {
  const { session, scenes, keyboard, journal } = kept;
  const deadline = timeout ?? session.deadline;
  const meant = (): string => labelFor(label, scenes.pending?.options ?? []);
  // Waited for out here, so that other clients can go on, and their inputs are not taken for this.
  await session.until(
    { ...scenes.offer(label), holds: () => scenes.offer(meant()).holds() },
    { deadline, signal },
  );
  await keyboard.inTurn(async () => {
    keyboard.prepare();
    const { current } = journal;
    const options = { deadline: Math.min(REPAINT, deadline), signal };
    try {
      await journal.record({ choose: meant() }, () => scenes.choose(meant(), options));
    } catch (error) {
      // It may have paged through the menu in vain, which a spec has no need to repeat.
      if (journal.current !== current) journal.current.input = null;
      throw error;
    }
  });
}

export async function act(kept: KeptSession, call: Acting, signal: AbortSignal): Promise<Reply> {
  const { keyboard } = kept;
  switch (call.verb) {
    case "open":
      return kept.reply({ asleep: START_ASLEEP, working: kept.session.deadline, signal });
    case "wait":
      return wait(kept, call, signal);
    case "run":
      return runLine(kept, call, signal);
    case "show":
      return show(kept, call, signal);
    case "type":
      await keyboard.inTurn(() => keyboard.type(call.text, call.variable));
      break;
    case "press":
      await keyboard.inTurn(() => keyboard.press(call.keys));
      break;
    case "paste":
      await keyboard.inTurn(() => keyboard.paste(call.text));
      break;
    case "click":
    case "scroll":
      await point(kept, call, signal);
      break;
    case "resize": {
      const { columns, rows } = call;
      const step = { resize: { cols: columns, rows } };
      await keyboard.inTurn(() => keyboard.send(step, { type: "resize", columns, rows }));
      break;
    }
    case "choose":
      await choose(kept, call, signal);
  }
  return kept.reply({ signal });
}
