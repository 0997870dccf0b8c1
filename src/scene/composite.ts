import {
  checkOptional,
  checkOptionNames,
  checkSnapshot,
  type Snapshot,
  wrongArgument,
} from "../model/index.js";
import type {
  Answer,
  InputAction,
  Keyboard,
  PendingQuestion,
  Scene,
  SceneEvent,
  TraceEntry,
} from "./contract.js";
import { checkAnswer, optionsNamed } from "./input.js";
import { checkActions, checkContinuation, checkEvents, checkScene } from "./results.js";
import { nameOf, SceneError, type SceneErrorHandler, warnOfSceneError } from "./scene-error.js";

type Outcome = Omit<TraceEntry, "state">;

/** Runs several scenes over one terminal. At most one of them is active. */
export class CompositeScene {
  #scenes: Scene[];
  readonly #onError: SceneErrorHandler;
  #active: Scene | null = null;
  /** Scenes that were taken over and asked to be continued later, oldest first. */
  #suspended: Scene[] = [];
  #state: string | null = null;
  #pending: PendingQuestion | null = null;

  /** `onError` hears of a scene that threw and was dropped. The default is a process warning. */
  constructor(scenes: readonly Scene[], options: { onError?: SceneErrorHandler } = {}) {
    if (!Array.isArray(scenes)) throw wrongArgument("CompositeScene's scenes", "an array", scenes);
    checkOptionNames("CompositeScene", options, ["onError"]);
    checkOptional("onError", options.onError, "function");
    this.#scenes = scenes.map(checkScene).sort((a, b) => a.priority - b.priority);
    this.#onError = options.onError ?? warnOfSceneError;
  }

  /** The active scene's state. */
  get state(): string | null {
    return this.#state;
  }

  /** The question that waits for an answer. */
  get pending(): PendingQuestion | null {
    return this.#pending;
  }

  /** A change of state comes after the events that led to it. */
  process(snapshot: Snapshot): TraceEntry {
    checkSnapshot("process", snapshot);
    const before = this.#active;
    const outcome = this.#advance(snapshot);
    const events = [...outcome.events];
    const active = this.#active;
    const state = active && this.#guard(active, "state", () => active.state ?? null);
    if (state !== this.#state || this.#active !== before) this.#pending = null;
    if (this.#active) this.#pending = events.reduce(pendingAfter, this.#pending);
    if (state !== this.#state) events.push({ type: "scene_state_changed", state });
    this.#state = state;
    return { state, firm: outcome.firm, events };
  }

  /** Asks the active scene, after removing control characters. `null` means that it declined. */
  encodeInput(input: Answer, keyboard?: Keyboard): InputAction[] | null {
    const clean = checkAnswer(input);
    const scene = this.#active;
    if (!scene) return null;
    if (clean.type !== "choose") {
      return this.#encode(scene, () => checkActions(scene.encodeInput?.(clean, keyboard)));
    }
    const [index, ...others] = optionsNamed(this.#pending?.options ?? [], clean.label);
    if (others.length > 0) return null;
    if (index !== undefined) return this.encodeInput({ type: "select", index }, keyboard);
    if (!keyboard) return null;
    return this.#encode(scene, () => checkActions(scene.encodeSearch?.(clean.label, keyboard)));
  }

  #encode(scene: Scene, encode: () => InputAction[] | null): InputAction[] | null {
    const guarded = (action: InputAction): InputAction =>
      typeof action === "object" && "next" in action
        ? { next: () => this.#encode(scene, () => checkActions(action.next())) }
        : action;
    return this.#guard(scene, "encodeInput", encode)?.map(guarded) ?? null;
  }

  #advance(snapshot: Snapshot): Outcome {
    const scene = this.#active;
    if (!scene) return this.#findOwner(snapshot);
    const result = this.#guard(scene, "continue", () =>
      checkContinuation(scene.continue(snapshot)),
    );
    if (!result || result.done) {
      this.#active = null;
      const next = this.#findOwner(snapshot);
      return { events: [...(result?.events ?? []), ...next.events], firm: next.firm };
    }
    if (result.firm) return { events: result.events, firm: true };

    const events = this.#detect(snapshot, scene);
    if (!events) return { events: result.events, firm: false };
    const kept =
      scene.suspend && this.#guard(scene, "suspend", () => checkEvents(scene.suspend?.()));
    if (kept) this.#suspended.push(scene);
    return { events: [...(kept ?? []), ...events], firm: true };
  }

  #findOwner(snapshot: Snapshot): Outcome {
    this.#active = this.#suspended.pop() ?? null;
    if (this.#active) return this.#advance(snapshot);
    const events = this.#detect(snapshot);
    return { events: events ?? [], firm: events !== null };
  }

  #detect(snapshot: Snapshot, except?: Scene): SceneEvent[] | null {
    for (const scene of this.#scenes) {
      if (scene === except) continue;
      const events = this.#guard(scene, "detect", () => {
        const found = scene.detect(snapshot);
        return found ? checkEvents(found) : null;
      });
      if (!events) continue;
      this.#active = scene;
      this.#suspended = this.#suspended.filter((other) => other !== scene);
      return events;
    }
    return null;
  }

  #guard<Result>(scene: Scene, method: string, call: () => Result): Result | null {
    try {
      return call();
    } catch (error) {
      this.#scenes = this.#scenes.filter((other) => other !== scene);
      this.#suspended = this.#suspended.filter((other) => other !== scene);
      if (this.#active === scene) [this.#active, this.#pending] = [null, null];
      this.#onError(new SceneError(nameOf(scene), `failed in ${method} and was dropped`, error));
      return null;
    }
  }
}

function pendingAfter(pending: PendingQuestion | null, event: SceneEvent): PendingQuestion | null {
  if (event.type === "question_created" || event.type === "permission_required") return event;
  if (event.type !== "last_question_updated") return pending;
  if (pending?.type !== "permission_required") return { ...event, type: "question_created" };
  return { ...pending, options: event.options, selected: event.selected };
}
