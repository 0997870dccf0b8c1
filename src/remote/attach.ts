// A person watches and types. They get painted screens, not the program's bytes, so only Ghostty
// answers its queries. Their keys are decoded and pressed by name, so a spec can repeat them.

import { locatorAt } from "../codegen/aim.js";
import { paintGrid } from "../emulator/index.js";
import { decodeInput, type InputEvent, type MouseEvent } from "../emulator/input-events.js";
import { defined } from "../files/unless.js";
import { FrameWatcher } from "../live/index.js";
import { currentGrid, gridOf } from "../model/index.js";
import { withHistory } from "../model/screens.js";
import type { DragOptions, ScrollDirection } from "../session/input/mouse-actions.js";
import type { AttachedTerminal, Caller } from "./caller.js";
import { CallError } from "./calls.js";
import type { KeptSession } from "./kept-session.js";
import type { Reply } from "./reply.js";

const FRAMES = { debounceMs: 4, maxIntervalMs: 33 };
/** How long a key that was typed ahead waits for the program to finish with the one before. */
const BETWEEN_KEYS = { asleep: 200, working: 500 };
const MAX_UNFINISHED_BYTES = 8 * 1024 * 1024;

/** Paints each whole frame, and skips those that a slow terminal has no time for. */
function mirror({ session, privacy }: KeptSession, terminal: AttachedTerminal): () => void {
  const { emulator } = session;
  const sampler = emulator.createSampler();
  let painting = false;
  let behind = false;
  let stopped = false;
  const paint = (): void => {
    behind = painting;
    if (painting || stopped || emulator.closed) return;
    painting = true;
    const grid = gridOf(privacy.screen(withHistory(sampler.take(), emulator.rows)));
    const mouse = `\x1b[?1000${emulator.modes.mouse === "off" ? "l" : "h"}`;
    const picture = paintGrid({ ...grid, colors: undefined, wrapped: () => false });
    void terminal.paint(`\x1b[?2026h${picture}${mouse}\x1b[?2026l`).then(() => {
      painting = false;
      if (behind) paint();
    });
  };
  const frames = new FrameWatcher(session.live, FRAMES, paint);
  paint();
  return () => {
    stopped = true;
    frames.stop();
  };
}

function buttonsOf({ button, ctrl, alt, shift }: MouseEvent): DragOptions {
  const modifiers = (["Ctrl", "Alt", "Shift"] as const).filter(
    (_, index) => [ctrl, alt, shift][index],
  );
  return defined({
    button: button === "middle" || button === "right" ? button : undefined,
    modifiers: modifiers.length > 0 ? modifiers : undefined,
  });
}

/** Makes actions of what a person's terminal sends. */
class Hands {
  readonly #kept: KeptSession;
  #unfinished: Uint8Array = new Uint8Array();
  #pressed: MouseEvent | undefined;

  constructor(kept: KeptSession) {
    this.#kept = kept;
  }

  async take(bytes: Uint8Array): Promise<void> {
    const { keyboard, readiness, session, journal } = this.#kept;
    const events: InputEvent[] = [];
    this.#unfinished = decodeInput(Buffer.concat([this.#unfinished, bytes]), events);
    if (this.#unfinished.length > MAX_UNFINISHED_BYTES) throw new Error("the paste is too long");
    for (const event of events) {
      if (session.live.exit) return;
      await keyboard.inTurn(() => this.#act(event));
      if (event.type === "key" && event.text !== "") continue;
      await readiness.reaction(BETWEEN_KEYS);
      journal.reacted();
    }
  }

  async #act(event: InputEvent): Promise<unknown> {
    const { keyboard } = this.#kept;
    if (event.type === "key")
      return event.text ? keyboard.type(event.text) : keyboard.press([event.key]);
    if (event.type === "paste") return event.text && keyboard.paste(event.text);
    return event.type === "mouse" && this.#point(event);
  }

  async #point(event: MouseEvent): Promise<unknown> {
    const { keyboard, session } = this.#kept;
    const { row, column, button } = event;
    const grid = currentGrid(session.screen);
    // The person's terminal may be larger, and may not yet know that the mouse is off.
    if (row >= grid.rows || column >= grid.columns || session.emulator.modes.mouse === "off")
      return;
    const at = { row, column };
    if (button?.startsWith("wheel-")) {
      const direction = button.slice("wheel-".length) as ScrollDirection;
      const options = buttonsOf(event);
      const step = { scroll: { direction, ...options, at: locatorAt(grid, at) } };
      return keyboard.send(step, { type: "scroll", direction, options: { ...options, at } });
    }
    const pressed = this.#pressed;
    this.#pressed = event.action === "press" ? event : undefined;
    if (!pressed || event.action !== "release") return;
    const options = buttonsOf(pressed);
    if (pressed.row === row && pressed.column === column) {
      return keyboard.send(
        { click: { ...locatorAt(grid, at), ...options } },
        { type: "click", target: at, options },
      );
    }
    const from = { row: pressed.row, column: pressed.column };
    return keyboard.send(
      { drag: { from, to: at, ...options } },
      { type: "drag", from, to: at, options },
    );
  }
}

/** Ends when the person detaches, the program exits or the session is closed. */
export async function attach(kept: KeptSession, { terminal }: Caller): Promise<Reply> {
  if (!terminal) throw new CallError("attach needs a terminal");
  const { session } = kept;
  const stopMirror = mirror(kept, terminal);
  let leave = (): void => {};
  const ended = new Promise<void>((resolve) => {
    leave = session.observe({ exit: () => resolve(), closing: resolve });
    if (session.live.exit) resolve();
  });
  const hands = new Hands(kept);
  const typing = (async () => {
    for await (const bytes of terminal.keys) await hands.take(bytes);
  })();
  try {
    await Promise.race([ended, typing]);
  } finally {
    stopMirror();
    leave();
  }
  return kept.masked(kept.readiness.status());
}
