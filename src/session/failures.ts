import { escapeControls } from "../model/index.js";
import { type Reported, sessionError } from "./report.js";
import { Watched } from "./watched.js";

type Owner = Reported & { readonly closed: boolean };
type Source = "input" | "app" | "listener";

interface Failure {
  source: Source;
  error: unknown;
  /** The promise that carried it, if the spec was given one. */
  carrier?: { observed: boolean };
}

/** Errors that the spec has not seen yet: those of the attached app, and of inputs not awaited. */
export class Failures {
  readonly #state: Owner;
  #pending: Failure[] = [];
  readonly #explained = new Map<unknown, Error>();

  constructor(state: Owner) {
    this.#state = state;
  }

  /** If the spec ignores the promise, its rejection comes up in the next wait or at the close. */
  watch<Value>(promise: PromiseLike<Value>): Promise<Value> {
    return Watched.over(promise, (error, carrier) =>
      this.#add({ source: "input", error, carrier }),
    );
  }

  watchApp<Value>(promise: PromiseLike<Value>): Promise<Value> {
    return Watched.over(promise, (error, carrier) =>
      this.#add({ source: "app", error: this.fromApp(error), carrier }),
    );
  }

  /** For an error from one of the app's listeners, which has no caller to go to. */
  appThrew(error: unknown): void {
    this.#add({ source: "listener", error: this.fromApp(error) });
  }

  /** For an app that turned out otherwise than the spec was told. */
  appMisled(message: string): void {
    this.#add({ source: "app", error: sessionError(this.#state, message) });
  }

  /** The app's error, with the screen as it is now. */
  fromApp(cause: unknown): unknown {
    if (this.#state.emulator.closed) return cause;
    const reason = String(cause).split("\n").map(escapeControls).join("\n");
    const error = sessionError(this.#state, `The attached app threw ${reason}`, { cause });
    this.#explained.set(cause, error);
    return error;
  }

  /** Swaps an error that came from the app for the one that shows the screen. */
  explain(error: unknown): unknown {
    return this.#explained.get(error) ?? error;
  }

  /** The first line of the oldest error of the app's that the spec has not seen. */
  unseenOfApp(): string | undefined {
    const failure = this.#pending.find(
      ({ source, carrier }) => source !== "input" && !carrier?.observed,
    );
    if (!failure) return undefined;
    const { cause = failure.error } = failure.error as Error;
    return `threw ${escapeControls(String(cause).split("\n")[0] ?? "")}`;
  }

  /** Throws the oldest error that the spec has not seen, once. */
  throwUnseen(only?: Source): void {
    if (this.#pending.length === 0) return;
    this.#pending = this.#pending.filter(({ carrier }) => !carrier?.observed);
    const index = this.#pending.findIndex(({ source }) => (only ?? source) === source);
    if (index >= 0) throw this.#pending.splice(index, 1)[0]?.error;
  }

  #add(failure: Failure): void {
    // An app may well object to its input ending at the close.
    if (this.#state.closed) return;
    this.#pending.push(failure);
    this.#state.live.notify();
  }
}
