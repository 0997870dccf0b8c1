import { keysForText } from "../emulator/index.js";
import type { ExitStatus } from "../pty/index.js";
import { ActionQueue } from "./action-queue.js";
import {
  type Action,
  describeAction,
  type ExecAction,
  type InputAction,
  isSecret,
  isWait,
  type WaitAction,
  wholeSecretOf,
} from "./actions.js";
import type { Shell } from "./child/shell.js";
import { stableCondition, targetCondition } from "./conditions.js";
import { type Delays, delaysOf } from "./delays.js";
import type { CallSite } from "./errors.js";
import { Inputs } from "./input/inputs.js";
import { MouseActions } from "./input/mouse-actions.js";
import { deadlineOf, type WaitOptions } from "./options.js";
import type { Outside } from "./outside/outside.js";
import { Reactions } from "./reactions.js";
import { describeExit, sessionError } from "./report.js";
import type { SessionState } from "./state.js";
import type { Transport } from "./transport.js";
import { type Condition, checkDeadline, waitUntil } from "./wait.js";

function checkText(method: string, text: unknown): string {
  if (typeof text === "string") return text;
  throw new TypeError(`${method} takes a string, not ${String(text)}`);
}

/** Carries out a session's actions, each in its turn. */
export class Performer {
  readonly queue: ActionQueue;
  readonly reactions: Reactions;
  readonly #state: SessionState;
  readonly #transport: Transport;
  readonly #outside: Outside;
  readonly #shell: Shell | undefined;
  readonly #delays: Delays;
  #exitSeen: ExitStatus | undefined;

  constructor(
    state: SessionState,
    transport: Transport,
    delays: Delays,
    outside: Outside,
    shell?: Shell,
  ) {
    this.#outside = outside;
    this.#shell = shell;
    this.#delays = { keyDelay: delays.keyDelay, escapeDelay: delays.escapeDelay };
    this.queue = new ActionQueue(state, transport.pacer.spent);
    this.reactions = new Reactions(state, transport.pacer);
    this.#state = state;
    this.#transport = transport;
  }

  perform(action: Action, site: CallSite): Promise<unknown> {
    const { type } = action;
    const label = describeAction(action);
    if (isSecret(action)) this.#state.secrets.add(wholeSecretOf(action));
    if (isWait(action))
      return this.queue.wait({ kind: "wait", type, label, site }, () => this.#wait(action));
    if (action.type === "exec")
      return this.queue.input({ kind: "input", type, label, site }, () => this.#exec(action));
    return this.queue.input({ kind: "input", type, label, site }, (release) => {
      const sendsBytes = !["resize", "setTheme", "hangUp"].includes(type);
      this.#state.inputs.begin(type, label, sendsBytes && !isSecret(action));
      if (this.#state.hungUp)
        throw sessionError(this.#state, `Cannot ${label}: the terminal has hung up`);
      // Until the spec has seen the exit, refusing input would depend on a race.
      if (!this.#exitSeen || !sendsBytes) return this.#input(action, release);
      const heading = `Cannot ${label}: the program ${describeExit(this.#exitSeen)}`;
      throw sessionError(this.#state, heading);
    });
  }

  /** `extra` is time that the condition itself takes, on top of the deadline. */
  until(condition: Condition, options: WaitOptions = {}, extra = 0): Promise<void> {
    const deadline = deadlineOf(options, this.#state.deadline) + extra;
    return waitUntil(this.#state, condition, deadline, options.signal);
  }

  verify(condition: Condition, options: WaitOptions = {}): Promise<void> {
    const deadline = deadlineOf(options, this.#state.deadline);
    return this.reactions.verify(condition, deadline, options.signal);
  }

  async untilExit(options?: WaitOptions): Promise<ExitStatus> {
    const transport = this.#transport;
    const holds = (): boolean => transport.exitStatus() !== null;
    const found = (): string => transport.whyRunning?.() ?? "";
    await this.until({ expected: "the program to exit", holds, found }, options);
    this.#state.failures.throwUnseen();
    const status = transport.exitStatus() as ExitStatus;
    if (this.#state.command) this.#exitSeen = status;
    return this.#state.ending.give(status);
  }

  async #exec({ line, options = {} }: ExecAction): Promise<unknown> {
    const deadline = deadlineOf(options, this.#state.deadline);
    // The line may look for what the last key did, or change what the program has yet to read.
    await this.reactions.finish();
    this.#state.live.input();
    this.#transport.announce();
    const stopped = (): boolean => this.#state.closed || !!options.signal?.aborted;
    return this.#outside.exec(line, deadline, stopped);
  }

  #input(action: InputAction, release: () => void): Promise<unknown> {
    const { emulator } = this.#state;
    const { options = {} } = action.type === "type" || action.type === "press" ? action : {};
    const delays = delaysOf(action.type, options, this.#delays);
    const inputs = new Inputs(this.#state, this.#transport, isSecret(action), delays);
    const mouse = (): MouseActions => new MouseActions(this.#state, inputs);
    switch (action.type) {
      case "type":
        return inputs.keys(keysForText(checkText("type", action.text)));
      case "press":
        return inputs.keys(action.keys);
      case "keyDown":
      case "keyUp":
        return inputs.send(() => emulator.moveKey(action.key, action.type === "keyDown"));
      case "paste":
        return inputs.send(() => emulator.encodePaste(checkText("paste", action.text)));
      case "bytes": {
        const { data } = action;
        return inputs.send(() =>
          ArrayBuffer.isView(data) ? data : Buffer.from(checkText("bytes", data)),
        );
      }
      case "run":
        if (!this.#shell)
          throw new Error(
            'run needs a session that was opened with a shell, such as { shell: "bash" }',
          );
        return this.#shell.run(action.line, action.options ?? {}, inputs, () => {
          release();
          return action.meanwhile;
        });
      case "click":
        return mouse().click(action.target, action.options ?? {});
      case "hover":
        return mouse().hover(action.target, action.options ?? {});
      case "drag":
        return mouse().drag(action.from, action.to, action.options ?? {});
      case "scroll":
        return mouse().scroll(action.direction, action.options ?? {});
      case "focus":
      case "blur":
        return inputs.send(() => {
          emulator.focused = action.type === "focus";
          return emulator.encodeFocus(emulator.focused);
        });
      case "hangUp":
        return inputs.hangUp();
      case "setTheme":
        return inputs.setTheme(action.theme);
      case "resize":
        return inputs.resize(action.columns, action.rows);
    }
  }

  async #wait(action: WaitAction): Promise<unknown> {
    const state = this.#state;
    switch (action.type) {
      case "step":
        await this.#transport.step();
        return state.failures.throwUnseen();
      case "settle": {
        const { options = {} } = action;
        await this.reactions.settle(deadlineOf(options, state.deadline), options.signal);
        return state.failures.throwUnseen();
      }
      case "waitFor":
        return this.verify(targetCondition(state.emulator.screen, action.target), action.options);
      case "waitForStable": {
        const { milliseconds, options } = action;
        checkDeadline("The time to stay stable", milliseconds);
        return this.until(stableCondition(state, milliseconds), options, milliseconds);
      }
      case "waitForExit":
        return this.untilExit(action.options);
      case "events":
        return state.inputs.takeEvents();
    }
  }
}
