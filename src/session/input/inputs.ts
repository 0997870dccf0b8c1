import { parseKey } from "../../emulator/index.js";
import { checkSize, quote } from "../../model/index.js";
import { resolveTheme, type ThemeSource } from "../../theme/index.js";
import type { Delays } from "../delays.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";
import { untilEchoIsOff } from "./secret-input.js";

const KITTY_REPORTS_RELEASES = 2;
/** Paced one by one, a megabyte of keys would take many minutes. */
const MAX_PACED_KEYS = 10_000;

/** Older terminals send one byte for both, so programs and people take them for one key. */
const LOOK_ALIKES: Record<string, string> = {
  "ctrl+m": "Enter",
  "ctrl+i": "Tab",
  "ctrl+[": "Escape",
};

/** Encodes each input when its turn comes, so that it follows the modes of that moment. */
export class Inputs {
  readonly transport: Transport;
  readonly #state: SessionState;
  readonly #secret: boolean;
  readonly #delays: Delays;

  /** One action's inputs. */
  constructor(state: SessionState, transport: Transport, secret: boolean, delays: Delays) {
    this.#delays = delays;
    this.#secret = secret;
    this.#state = state;
    this.transport = transport;
  }

  async send(encode: () => Uint8Array): Promise<void> {
    await this.transport.ready();
    const state = this.#state;
    if (this.#secret && !state.secrets.typing?.inSecret)
      await untilEchoIsOff(state, this.transport);
    state.assertOpen();
    const bytes = encode();
    if (bytes.length === 0) return;
    state.secrets.typing?.beforeInput(bytes, this.#secret);
    if (!this.#secret) state.inputs.add(bytes);
    state.live.input(this.#secret ? undefined : bytes);
    await this.transport.send(bytes, this.#delays);
  }

  async keys(names: readonly string[]): Promise<void> {
    // A misspelt key stops them all, not only those after it.
    for (const name of new Set(names)) parseKey(name);
    for (const name of names.slice(0, MAX_PACED_KEYS)) await this.#key(name);
    if (names.length <= MAX_PACED_KEYS) return;
    this.#state.warn(
      `After ${MAX_PACED_KEYS} keys, the rest of an input was sent in batches. Use paste() for long text.`,
    );
    const { emulator } = this.#state;
    for (let start = MAX_PACED_KEYS; start < names.length - 1; start += MAX_PACED_KEYS) {
      const batch = names.slice(start, Math.min(start + MAX_PACED_KEYS, names.length - 1));
      await this.send(() => {
        const encode = (name: string): Buffer =>
          Buffer.concat([emulator.encodeKey(name), emulator.encodeKey(name, "release")]);
        const encoded = new Map(Array.from(new Set(batch), (name) => [name, encode(name)]));
        return Buffer.concat(batch.map((name) => encoded.get(name) as Buffer));
      });
    }
    // By itself, since it is often the Enter that must not look pasted.
    await this.#key(names.at(-1) as string);
  }

  async #key(name: string): Promise<void> {
    const { emulator } = this.#state;
    await this.send(() => {
      const bytes = emulator.encodeKey(name);
      if (bytes.length === 0)
        this.#state.warn(`Ghostty sends nothing for ${quote(name)} in these modes.`);
      const lookAlike = LOOK_ALIKES[name.toLowerCase().replace("control", "ctrl")];
      if (lookAlike && !this.#secret)
        this.#state.hints.add(`${name} is not ${lookAlike}: Ghostty tells the two apart.`);
      return bytes;
    });
    this.#state.assertOpen();
    if (emulator.native.kittyFlags & KITTY_REPORTS_RELEASES) {
      await this.send(() => emulator.encodeKey(name, "release"));
    }
  }

  async hangUp(): Promise<void> {
    await this.transport.ready();
    const state = this.#state;
    state.assertOpen();
    if (state.live.exit) return state.warn("hangUp came after the program had exited.");
    state.live.input();
    this.transport.announce();
    state.hungUp = true;
    state.replies.discard();
    state.ending.signalsSent.add("SIGHUP");
    // There is no terminal left to put back.
    state.ending.terminalWasJudged = true;
    await this.transport.hangUp();
  }

  async setTheme(theme: ThemeSource): Promise<void> {
    const colors = resolveTheme(theme);
    await this.transport.ready();
    this.#state.assertOpen();
    this.transport.announce();
    this.#state.live.apply({ type: "theme", theme: colors });
    await this.transport.step();
  }

  async resize(columns: number, rows: number): Promise<void> {
    checkSize(columns, rows);
    await this.transport.ready();
    const state = this.#state;
    state.assertOpen();
    if (columns === state.emulator.columns && rows === state.emulator.rows) return;
    state.live.apply({ type: "resize", columns, rows });
    state.inputs.add({ type: "resize", columns, rows });
    await this.transport.resize(columns, rows);
  }
}
