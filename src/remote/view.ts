import { isDeepStrictEqual } from "node:util";
import type { Sampler } from "../emulator/index.js";
import { changesSince } from "../model/changes.js";
import {
  gridOf,
  resolveLocator,
  richTextToPlainText,
  type Snapshot,
  screenTopOf,
} from "../model/index.js";
import { highlightsOf, withHistory } from "../model/screens.js";
import type { Session } from "../session/index.js";
import type { Privacy } from "./privacy.js";
import type { Reply, Row } from "./reply.js";

/** A reply holds at most this many rows that have scrolled away, and this many characters. */
const MAX_SCROLLED = 40;
const MAX_CHARACTERS = 6000;
/** Lines above those, which may show that a row is part of a secret such as a private key. */
const CONTEXT = 60;

/** The last lines that fit in a reply. */
export function lastThatFit<Line>(lines: Line[], textOf: (line: Line) => string): Line[] {
  let room = MAX_CHARACTERS;
  const tooMany = lines.findLastIndex((line) => {
    room -= textOf(line).length + 1;
    return room < 0;
  });
  return lines.slice(tooMany + 1);
}

export const endThatFits = (line: string): string =>
  line.slice(-MAX_CHARACTERS).replace(/^[\udc00-\udfff]/, "");

/** The screen as the clients of a session have been told of it. */
export class View {
  readonly #sampler: Sampler;
  readonly #privacy: Privacy;
  #primary: Snapshot | undefined;
  #alternate: Snapshot | undefined;
  #highlighted: Row[] = [];

  constructor(session: Session, privacy: Privacy) {
    this.#sampler = session.emulator.createSampler();
    this.#privacy = privacy;
  }

  /** What is new since the last reply. */
  changes(): Reply {
    const now = this.#sampler.take();
    const { rows, lost } = changesSince(now.alternate ? this.#alternate : this.#primary, now);
    const highlighted = highlightsOf(gridOf(now));
    const moved = !isDeepStrictEqual(highlighted, this.#highlighted);
    // A selection that is shown by colour alone changes no text.
    const selected = highlighted.filter(
      (one) => !this.#highlighted.some((old) => isDeepStrictEqual(old, one)),
    );
    const fresh = [...new Set([...rows, ...selected.map(({ row }) => row)])].sort((a, b) => a - b);
    this.#remember(now, highlighted);
    if (fresh.length === 0 && !moved) return { changed: [] };

    const masked = this.#mask(now, Math.min(MAX_SCROLLED, Math.max(0, -(fresh[0] ?? 0))));
    const top = screenTopOf(masked);
    const changed = lastThatFit(
      fresh
        .filter((row) => row >= -MAX_SCROLLED)
        .map((row) => ({ row, text: richTextToPlainText(masked.lines[top + row] ?? "") })),
      ({ text }) => text,
    );
    const omitted = lost + fresh.length - changed.length;
    return {
      changed,
      ...(moved && { highlighted: highlightsOf(gridOf(masked)) }),
      ...(omitted > 0 && { omitted }),
      // The transcript holds nothing of the alternate screen.
      ...(omitted > 0 && now.alternate && { more: "show gives the whole screen" }),
    };
  }

  /** The whole screen, masked, and how many new lines have scrolled off it. */
  whole(): { snapshot: Snapshot; omitted?: number } {
    const now = this.#sampler.take();
    const { rows, lost } = changesSince(now.alternate ? this.#alternate : this.#primary, now);
    const omitted = lost + rows.filter((row) => row < 0).length;
    this.#remember(now, highlightsOf(gridOf(now)));
    return { snapshot: withHistory(this.#mask(now, 0), 0), ...(omitted > 0 && { omitted }) };
  }

  show(): Reply {
    const { snapshot, ...cut } = this.whole();
    const grid = gridOf(snapshot);
    const panes = resolveLocator(grid, [{ type: "pane" }]).places;
    return {
      screen: grid.texts.map((text, row) => ({ row, text })).filter(({ text }) => text !== ""),
      columns: grid.columns,
      rows: grid.rows,
      cursor: grid.cursorVisible ? grid.cursor : null,
      panes: panes.map(({ title, bounds }) => ({ title, ...bounds })),
      highlighted: highlightsOf(grid),
      ...cut,
    };
  }

  #mask(now: Snapshot, scrolled: number): Snapshot {
    return this.#privacy.screen(withHistory(now, scrolled + CONTEXT));
  }

  #remember(now: Snapshot, highlighted: Row[]): void {
    this.#alternate = now.alternate ? now : undefined;
    if (!now.alternate) this.#primary = now;
    this.#highlighted = highlighted;
  }
}
