import { isDeepStrictEqual } from "node:util";
import type { History, Turn } from "../../codegen/history.js";
import type { Check } from "../../codegen/steps.js";
import type { Sampler } from "../../emulator/index.js";
import { now } from "../../live/clock.js";
import type { Snapshot } from "../../model/index.js";
import { withHistory } from "../../model/screens.js";
import { echoesOf } from "../../session/echo/echoes.js";
import type { Session } from "../../session/index.js";
import { type TypedTurn, withPasswords } from "./secret-turns.js";

const MAX_TURNS = 20_000;

/** What was done in a session, with the screens in between. */
export class Journal {
  readonly #session: Session;
  readonly #sampler: Sampler;
  readonly #turns: Turn[] = [];
  #current: TypedTurn;
  #began = now();
  #lastOutput = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#sampler = session.emulator.createSampler();
    this.#current = {
      input: null,
      after: this.#look(),
      echoes: [],
      checks: [],
      failed: [],
      took: 0,
    };
    const stamp = (): void => {
      this.#lastOutput = now();
    };
    session.live.subscribe({ output: stamp, exit: stamp });
  }

  /**
   * Calls `send`, and notes `input` from the moment that its first byte leaves. So a refused input
   * leaves no turn, and one that waits for its question has the screen that it met.
   */
  async record<Result>(input: Turn["input"], send: () => Promise<Result>): Promise<Result> {
    let before: Turn | undefined = this.#ended();
    const leave = this.#session.live.subscribe({
      beforeInput: () => {
        leave();
        before = undefined;
        this.#begin(input, this.#ended());
        this.#current.line = this.#session.secrets.typing?.latest;
      },
    });
    try {
      const result = await send();
      // A step may send no byte, as a signal does not.
      if (before) this.#begin(input, before);
      return result;
    } finally {
      leave();
    }
  }

  /** The turn that is under way. */
  get current(): Turn {
    return this.#current;
  }

  /** A check that fails and is made again, perhaps after an answer or with more time, counts once. */
  checked(check: Check, held: boolean): void {
    const claimOf = ({ timeout: _, ...claim }: Check): Check => claim;
    for (const turn of [...this.#turns, this.#current])
      turn.failed = turn.failed.filter((one) => !isDeepStrictEqual(claimOf(one), claimOf(check)));
    this.#current[held ? "checks" : "failed"].push(check);
  }

  reacted(): void {
    this.#current.reacted ??= this.#look();
  }

  history(): History {
    if (this.#turns.length >= MAX_TURNS) {
      throw new Error(`a spec is limited to ${MAX_TURNS} inputs, and this session has had more`);
    }
    const turns = withPasswords([...this.#turns, this.#ended()], this.#session.secrets);
    return { turns, exit: this.#session.live.exit };
  }

  #begin(input: Turn["input"], { after, echoes, took }: Turn): void {
    const ended = Object.assign(this.#current, { after, echoes, took });
    if (this.#turns.length < MAX_TURNS) this.#turns.push(ended);
    this.#current = { input, after: ended.after, echoes: [], checks: [], failed: [], took: 0 };
    this.#began = now();
  }

  #ended(): Turn {
    return {
      ...this.#current,
      after: this.#look(),
      echoes: echoesOf(this.#session.screen)?.cells() ?? [],
      took: Math.max(0, this.#lastOutput - this.#began),
    };
  }

  #look(): Snapshot {
    return withHistory(this.#sampler.take(), 0);
  }
}
