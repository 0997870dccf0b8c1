import type { Password } from "../codegen/history.js";
import type { WrittenStep } from "../codegen/steps.js";
import { decodeInput, type InputEvent } from "../emulator/input-events.js";
import type { AttachedScenes } from "../scene/index.js";
import { type Action, describeExit, type Session } from "../session/index.js";
import type { Privacy } from "./privacy.js";
import type { Readiness } from "./readiness.js";
import type { Journal } from "./save/journal.js";

interface Parts {
  session: Session;
  scenes: AttachedScenes;
  readiness: Readiness;
  journal: Journal;
  privacy: Privacy;
}

const isCharacter = (key: string): boolean => key === "Space" || [...key].length === 1;

/** Sends a session's inputs, notes each in its journal, and keeps passwords out of that. */
export class Keyboard {
  readonly #parts: Parts;
  #last: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Runs `work` when the inputs of other clients are through, so that no two interleave. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }

  /** As `inTurn`, but once `signal` has aborted no further key is sent: the last may be Enter. */
  whileWanted(signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
    const { session, journal } = this.#parts;
    return this.inTurn(async () => {
      signal.throwIfAborted();
      const first = journal.current;
      let sent = { turn: first, events: [] as InputEvent[] };
      const leave = session.live.subscribe({
        beforeInput: () => signal.throwIfAborted(),
        input: ({ data }) => {
          if (sent.turn !== journal.current) sent = { turn: journal.current, events: [] };
          decodeInput(data, sent.events);
        },
      });
      try {
        await work();
      } catch (error) {
        // A saved test repeats the keys that were sent, since later steps depend on them.
        const press = sent.events.flatMap((event) => (event.type === "key" ? event.key : []));
        if (sent.turn !== first && press.length > 0) sent.turn.input = { press };
        throw error;
      } finally {
        leave();
      }
    });
  }

  /** Goes line by line, since any line may bring a password prompt. */
  async type(text: string, variable?: string): Promise<void> {
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    let listens = true;
    for (const [index, line] of lines.entries()) {
      // A program that stays busy gets the rest typed ahead.
      if (index > 0 && listens) listens = (await this.#parts.readiness.reaction()).state !== "busy";
      const body = line.replace(/[\r\n]+$/, "");
      if (body !== "" && (variable || this.#wantsPassword())) {
        await this.#password({ type: "type", text: body }, variable);
        if (body !== line) await this.#press("Enter");
      } else {
        this.#parts.privacy.text(body);
        await this.send({ type: body === line ? line : `${body}\n` }, { type: "type", text: line });
      }
    }
  }

  async paste(text: string): Promise<void> {
    if (this.#wantsPassword()) {
      const body = text.replace(/[\r\n]+$/, "");
      if (body !== "") await this.#password({ type: "paste", text: body });
      if (body !== text) await this.#press("Enter");
    } else {
      this.#parts.privacy.text(text);
      await this.send({ paste: text }, { type: "paste", text });
    }
  }

  async bytes(data: string): Promise<void> {
    // A saved step would hold the password, or could not tell it from a key.
    if (this.#wantsPassword()) throw new Error("the program asks for a password, so use type");
    this.#parts.privacy.text(data);
    await this.send({ input: data }, { type: "bytes", data });
  }

  async press(keys: readonly string[]): Promise<void> {
    // One key many times is one step, with no screens in between for a saved test to expect.
    const isRun = new Set(keys).size === 1 && !/^(enter|return)$/i.test(keys[0] ?? "");
    if (isRun && keys.length > 1 && !this.#wantsPassword())
      return void (await this.send({ press: [...keys] }, { type: "press", keys }));
    for (const [index, key] of keys.entries()) {
      if (/^(enter|return)$/i.test(keys[index - 1] ?? "")) await this.#parts.readiness.reaction();
      await this.#press(key);
    }
  }

  async send(step: WrittenStep, action: Action): Promise<unknown> {
    const { journal, session } = this.#parts;
    this.prepare();
    return journal.record(step, () => session.perform(action));
  }

  /** Call it before any input that is no part of a password. */
  prepare(): void {
    this.endPassword();
    this.#checkRunning();
  }

  /** Takes what was last typed at a password prompt for all of it, however short. */
  endPassword(): void {
    const value = this.#typing?.value;
    if (value) this.#parts.session.secrets.add(value);
  }

  /** The password that the last input began. */
  get #typing(): Password | undefined {
    const { input } = this.#parts.journal.current;
    return input?.password;
  }

  async #press(key: string): Promise<void> {
    const typing = this.#typing;
    if (isCharacter(key) && this.#wantsPassword()) {
      await this.#password({ type: "type", text: key === "Space" ? " " : key });
    } else if (typing && /^(backspace|ctrl\+u)$/i.test(key)) {
      typing.value = /^b/i.test(key) ? [...typing.value].slice(0, -1).join("") : "";
      await this.#parts.session.press(key);
    } else await this.send({ press: [key] }, { type: "press", keys: [key] });
  }

  async #password(action: { type: "type" | "paste"; text: string }, variable?: string) {
    const { journal, session } = this.#parts;
    this.#checkRunning();
    const begun = variable || this.#typing?.variable ? undefined : this.#typing;
    const password = begun ?? { value: "", variable };
    password.value += action.text;
    if (variable) session.secrets.add(password.value);
    const send = (): Promise<unknown> => session.perform({ ...action, secret: true });
    await (begun ? send() : journal.record({ password }, send));
  }

  #wantsPassword(): boolean {
    const { session, scenes } = this.#parts;
    session.live.flushAndSeeIfIdle();
    scenes.catchUp();
    return !!scenes.pending?.secret || !!session.secrets.typing?.asksForSecret();
  }

  #checkRunning(): void {
    const { exit } = this.#parts.session.live;
    if (exit) throw new Error(`cannot send input: the program ${describeExit(exit)}`);
  }
}
