import { unlessThrown } from "../files/unless.js";
import { LiveTerminal, QUICK_DEBOUNCE } from "../live/index.js";
import { checkOptionNames, quote, richTextToPlainText } from "../model/index.js";
import { callSite } from "../session/errors.js";
import type { CallSite, Condition, Session, WaitOptions } from "../session/index.js";
import { builtinSceneRegistry } from "./builtin/registry.js";
import { CompositeScene } from "./composite.js";
import type { Answer, PendingQuestion, Scene, SceneEvent } from "./contract.js";
import { checkAnswer, optionsNamed } from "./input.js";
import { keyboardOf } from "./keyboard.js";
import { LiveScenes } from "./live.js";
import { checkEventType } from "./results.js";
import type { SceneErrorHandler } from "./scene-error.js";

const MAX_INTERVAL = 300;
const MAX_EVENTS = 10_000;

export interface EventWait extends WaitOptions {
  /** Text that the event's question, command, text, state or one of its lines must hold. */
  matching?: string | RegExp;
}

type EventOf<Type> = Extract<SceneEvent, { type: Type }>;

/** Scenes that watch a session, until it closes. */
export class AttachedScenes {
  readonly #session: Session;
  readonly #scenes: CompositeScene;
  readonly #live: LiveScenes;
  #events: SceneEvent[] = [];
  /** How many of the events earlier waits have passed. */
  #passed = 0;

  /** @internal */
  constructor(session: Session, scenes: CompositeScene) {
    this.#session = session;
    this.#scenes = scenes;
    const live = new LiveScenes(scenes, session.live, {
      debounceMs: QUICK_DEBOUNCE,
      maxIntervalMs: MAX_INTERVAL,
      send: async (text, secret) => {
        await (secret ? session.perform({ type: "type", text, secret }) : session.bytes(text));
      },
      lineMode: () => session.lineMode(),
      // It may be asked while the session is closing.
      reading: () => unlessThrown(() => session.foreground().reading) ?? "no",
      now: () => Date.now(),
      onFrame: (_, { events }) => this.#add(events),
    });
    this.#live = live;
    const end = (): void => {
      live.frames.flush();
      live.stop();
    };
    session.observe({ exit: end, close: end });
    live.frames.changed();
    if (session.live.exit) end();
  }

  /** The last 10,000 events, oldest first. */
  get events(): SceneEvent[] {
    return this.#events.slice(-MAX_EVENTS);
  }

  get state(): string | null {
    return this.#scenes.state;
  }

  /** The question that waits for an answer. */
  get pending(): PendingQuestion | null {
    return this.#live.stopped ? null : this.#scenes.pending;
  }

  /** The first such event after the one that the last wait gave, even if it came earlier than this call. */
  async waitFor<Type extends SceneEvent["type"]>(
    type: Type,
    options: EventWait = {},
  ): Promise<EventOf<Type>> {
    checkEventType(type);
    checkOptionNames("waitFor", options, ["matching", "deadline", "signal"]);
    const { matching = "", ...wait } = options;
    const holds = (text: string): boolean =>
      typeof matching === "string" ? text.includes(matching) : text.search(matching) >= 0;
    let found: SceneEvent | undefined;
    const arrived = (): boolean => {
      for (let index = this.#passed; !found && index < this.#events.length; index++) {
        const event = this.#events[index] as SceneEvent;
        if (event.type !== type || !(matching === "" || textsOf(event).some(holds))) continue;
        found = event;
        this.#passed = index + 1;
      }
      return !!found;
    };
    const condition = {
      expected: `the event ${matching === "" ? type : `${type} with ${quote(matching)}`}`,
      holds: arrived,
      footer: () => this.#describeRecent(),
    };
    await this.#until(`waitFor(${quote(type)})`, callSite(this.waitFor), condition, wait);
    return found as EventOf<Type>;
  }

  /** Resolves once the program has reacted. Rejects if the active scene does not take the input. */
  answer(input: Answer): Promise<void> {
    return this.#live.answer(input);
  }

  /** Waits for a question with this option, on any page of a menu, and answers it. */
  choose(label: string, options: WaitOptions = {}): Promise<void> {
    return this.chooseAt(callSite(this.choose), label, options);
  }

  /** @internal `site` is the line to blame. */
  async chooseAt(site: CallSite, label: string, options: WaitOptions = {}): Promise<void> {
    const answer = checkAnswer({ type: "choose", label });
    checkOptionNames("choose", options, ["deadline", "signal"]);
    const session = this.#session;
    const condition = this.offer(label);
    await this.#until(`choose(${quote(label)})`, site, condition, options);
    const count = optionsNamed(this.pending?.options ?? [], label).length;
    if (count > 1) throw session.failure(condition, `, but ${count} have that label`);
    await this.answer(answer).catch((error) => {
      throw count === 0 && this.pending
        ? session.failure(condition, ", but no page has it")
        : error;
    });
  }

  /** @internal What `choose` waits for: a question that has the option, or may on another page. */
  offer(label: string) {
    const { live, emulator } = this.#session;
    return {
      expected: `a question with the option ${quote(label)}`,
      holds: (): boolean => {
        // Until the frame is read, `pending` may be the question that the last input ended.
        if (live.paintingFor === 0 && live.flushAndSeeIfIdle()) this.#live.frames.flush();
        if (this.#live.frames.behind || !this.pending) return false;
        if (optionsNamed(this.pending.options, label).length > 1) return true;
        return this.#scenes.encodeInput({ type: "choose", label }, keyboardOf(emulator)) !== null;
      },
      found: (): string => {
        const labels = this.pending?.options.map((option) => quote(option.label));
        return labels
          ? `The options are: ${labels.join(", ") || "none"}`
          : "No question is waiting";
      },
    };
  }

  /** @internal Reads the screen and the echo now, for a caller that knows the program to be idle. */
  catchUp(): void {
    if (this.#live.stopped) return;
    this.#live.frames.changed();
    this.#live.frames.flush();
  }

  #until(call: string, site: CallSite, condition: Condition, options: WaitOptions): Promise<void> {
    const step = { type: "waitForEvent", label: `scenes.${call}`, site };
    return this.#session.assertion(step, () => this.#session.until(condition, options));
  }

  #add(events: SceneEvent[]): void {
    this.#events.push(...events);
    if (this.#events.length > 2 * MAX_EVENTS) {
      this.#passed = Math.max(0, this.#passed - (this.#events.length - MAX_EVENTS));
      this.#events = this.events;
    }
  }

  #describeRecent(): string {
    const recent = this.#events
      .slice(-8)
      .map((event) => `\n  ${event.type} ${quote(textsOf(event).join(" ").slice(0, 100))}`);
    return `Last events:${recent.join("") || " none"}`;
  }
}

function textsOf(event: SceneEvent): string[] {
  if ("content" in event) return event.content?.map(richTextToPlainText) ?? [];
  if ("command" in event) return [event.command, event.description ?? ""];
  if ("question" in event) return [event.question];
  return ["text" in event ? event.text : (event.state ?? "")];
}

/** Runs scenes over a session. The default is all the builtin ones. */
export function attachScenes(
  session: Session,
  scenes?: readonly Scene[],
  options: { onError?: SceneErrorHandler } = {},
): AttachedScenes {
  if (!(session?.live instanceof LiveTerminal))
    throw new TypeError("attachScenes takes a Session first");
  checkOptionNames("attachScenes", options, ["onError"]);
  if (scenes && !Array.isArray(scenes))
    throw new TypeError("attachScenes takes an array of scenes");
  const config = { _mode: "exec" as const, _command: [...(session.command ?? [])] };
  const chosen = scenes ?? Array.from(builtinSceneRegistry.values(), (create) => create(config));
  const onError = options.onError ?? ((error) => session.warn(error.message));
  return new AttachedScenes(session, new CompositeScene(chosen, { onError }));
}
