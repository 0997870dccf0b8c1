// Looks for text in every frame that a session has shown, and goes on from where it last stopped.
import type { Emulator } from "../emulator/index.js";
import {
  asShown,
  currentGrid,
  freezeGrid,
  type Grid,
  hasMatch,
  type Pattern,
  reportScreen,
} from "../model/index.js";
import type { Echoes } from "../session/echo/echoes.js";
import { type Frame, FramePlayer } from "../session/frame-player.js";
import type { Session } from "../session/index.js";
import { HISTORY_LIMIT } from "../session/output-history.js";
import { type Judged, Reader } from "./reader.js";

export const FRAMES_OVERFLOW = `The program printed more than the ${HISTORY_LIMIT / 2 ** 20} MiB whose frames are kept.`;

interface Sighting extends Judged {
  grid: Grid;
  input: string | undefined;
}

export function describeSighting({ grid, spans, input, objection }: Sighting): string {
  const when = input === undefined ? "before any input" : `after ${input}`;
  const heading = objection ? `${objection}\nThat frame came ${when}:` : `It showed ${when}:`;
  return `${heading}\n\n${reportScreen(grid, spans)}\n\nThe screen now:`;
}

interface SearchOptions {
  absence: boolean;
  /** Those that do not count. */
  echoes?: Echoes;
  /** Which frames to look at, if not all. */
  only?(emulator: Emulator): boolean;
}

export class FrameSearch {
  /** The first match that counts, or until then the first that does not. */
  sighting: Sighting | undefined;
  readonly #session: Session;
  readonly #text: Pattern;
  readonly #sought: Pattern;
  readonly #options: SearchOptions;
  #player: FramePlayer | undefined;

  constructor(session: Session, text: Pattern, options: SearchOptions) {
    this.#session = session;
    this.#text = text;
    this.#sought = asShown(text, options.absence);
    this.#options = options;
  }

  wasShown(): boolean {
    if (this.sighting && !this.sighting.objection) return true;
    const { emulator, history } = this.#session;
    this.#player ??= new FramePlayer(history);
    for (const frame of this.#player.frames()) if (this.#counts(frame)) return true;
    // It may be past the limit, or in an update that was left open.
    return this.#counts({ emulator, input: history.lastInput });
  }

  close(): void {
    this.#player?.close();
  }

  #counts({ emulator, input }: Frame): boolean {
    const { absence, echoes, only } = this.#options;
    if (only && !only(emulator)) return false;
    const grid = currentGrid(emulator.screen);
    if (!hasMatch(grid, this.#sought)) return false;
    const reader = new Reader({ absence, echoes: () => echoes?.cells(emulator) ?? [] });
    for (const judged of reader.matches(grid, this.#text)) {
      if (!this.sighting || !judged.objection)
        this.sighting = { ...judged, input, grid: freezeGrid(grid) };
      if (!judged.objection) return true;
    }
    return false;
  }
}
