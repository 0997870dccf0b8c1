import { decodeInput, type InputEvent } from "../../emulator/input-events.js";
import type { Secrets, TypedLine } from "../../secrets/index.js";

export interface SentInput {
  label: string;
  /** Whether its bytes are logged, so that having none is worth saying. */
  logsBytes: boolean;
  /** The first bytes that it sent. */
  bytes: number[];
  length: number;
}

const RECENT_ACTIONS = 8;
const RECENT_BYTES = 48;
/** A spec that never asks for events must not keep them all. */
const MAX_PENDING_CHUNKS = 100_000;
const MAX_PENDING_BYTES = 16 * 1024 * 1024;

type Pending = Uint8Array | InputEvent;

const sizeOf = (item: Pending): number => ("type" in item ? 0 : item.length);

/** What was sent to the program: the last actions for failures, and the bytes for `events()`. */
export class InputLog {
  readonly #secrets: Secrets;
  readonly #recent: (SentInput & { type: string; lines: Set<TypedLine> })[] = [];
  #pending: Pending[] = [];
  #pendingBytes = 0;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  /** Without the keys of any that typed a secret. */
  get recent(): SentInput[] {
    return this.#recent.map((input) => {
      const label = this.#secrets.concealedLabel(input, [...input.lines]);
      return label ? { label, logsBytes: false, bytes: [], length: 0 } : input;
    });
  }

  begin(type: string, label: string, logsBytes: boolean): void {
    const input = { type, label, logsBytes, bytes: [], length: 0, lines: new Set<TypedLine>() };
    if (this.#recent.push(input) > RECENT_ACTIONS) this.#recent.shift();
  }

  add(item: Pending): void {
    const current = this.#recent.at(-1);
    if (current && !("type" in item)) {
      const kept = Math.min(item.length, RECENT_BYTES - current.bytes.length);
      for (let index = 0; index < kept; index++) current.bytes.push(item[index] as number);
      current.length += item.length;
      const line = this.#secrets.typing?.latest;
      if (line) current.lines.add(line);
    }
    this.#pending.push(item);
    this.#pendingBytes += sizeOf(item);
    while (this.#pending.length > MAX_PENDING_CHUNKS || this.#pendingBytes > MAX_PENDING_BYTES) {
      const oldest = this.#pending.splice(0, Math.ceil(this.#pending.length / 4));
      for (const dropped of oldest) this.#pendingBytes -= sizeOf(dropped);
    }
  }

  /** The events since the last call. */
  takeEvents(): InputEvent[] {
    const events: InputEvent[] = [];
    let rest: Uint8Array = new Uint8Array();
    for (const item of this.#pending) {
      if ("type" in item) events.push(item);
      else rest = decodeInput(rest.length > 0 ? Buffer.concat([rest, item]) : item, events);
    }
    this.#pending = rest.length > 0 ? [rest] : [];
    this.#pendingBytes = rest.length;
    return events;
  }
}
