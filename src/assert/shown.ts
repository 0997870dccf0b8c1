import {
  checkPattern,
  currentGrid,
  freezeGrid,
  type Grid,
  hasMatch,
  type Pattern,
  quote,
  reportScreen,
  withLookalikes,
} from "../model/index.js";
import { echoesOf } from "../session/echo/echoes.js";
import { type Frame, FramePlayer } from "../session/frame-player.js";
import type { Condition, Session } from "../session/index.js";
import { HISTORY_LIMIT } from "../session/output-history.js";
import { to } from "./claims.js";
import { type Call, onSession, type Pending, sessionOf } from "./outcome.js";
import { type ReadOptions, splitEcho } from "./read-screen.js";
import { type Judged, Reader } from "./reader.js";

const OVERFLOW = `The program printed more than the ${HISTORY_LIMIT / 2 ** 20} MiB whose frames are kept.`;

interface Sighting extends Judged {
  grid: Grid;
  input: string | undefined;
}

function describeSighting({ grid, spans, input, objection }: Sighting): string {
  const when = input === undefined ? "before any input" : `after ${input}`;
  const heading = objection ? `${objection}\nThat frame came ${when}:` : `It showed ${when}:`;
  return `${heading}\n\n${reportScreen(grid, spans)}\n\nThe screen now:`;
}

function shownCondition(
  session: Session,
  player: FramePlayer,
  text: Pattern,
  { negated, echo }: { negated: boolean; echo: boolean },
): Condition {
  const echoes = echo ? undefined : echoesOf(session.screen);
  const sought = withLookalikes(text, negated);
  /** The first match that counts, or until then the first that does not. */
  let sighting: Sighting | undefined;
  const counts = ({ emulator, input }: Frame): boolean => {
    const grid = currentGrid(emulator.screen);
    if (!hasMatch(grid, sought)) return false;
    const reader = new Reader({ absence: negated, echoes: () => echoes?.cells(emulator) ?? [] });
    for (const judged of reader.matches(grid, text)) {
      if (!sighting || !judged.objection) sighting = { ...judged, input, grid: freezeGrid(grid) };
      if (!judged.objection) return true;
    }
    return false;
  };
  const wasShown = (): boolean => {
    if (sighting && !sighting.objection) return true;
    for (const frame of player.frames()) if (counts(frame)) return true;
    // It may be past the limit, or in an update that was left open.
    return counts({ emulator: session.emulator, input: session.history.lastInput });
  };
  const condition: Condition = {
    expected: `the screen ${to(negated)} have shown ${quote(text)}`,
    holds() {
      if (!negated) return wasShown();
      // Waiting cannot undo either of these.
      if (wasShown()) throw session.failure(condition, ", but it did");
      if (!session.history.complete) throw session.failure(condition, ", but that cannot be known");
      return true;
    },
    found() {
      if (sighting && !(negated && sighting.objection)) return describeSighting(sighting);
      return session.history.complete ? "No frame showed it" : OVERFLOW;
    },
    absence: negated,
    // What has shown once stays true.
    heldOn: () => false,
    sought: negated ? undefined : text,
  };
  return condition;
}

export function expectShown(call: Call, text: Pattern, options?: ReadOptions): Pending {
  const session = sessionOf(call);
  checkPattern(text);
  const [echo, wait] = splitEcho(options);
  return onSession(call, session, async () => {
    const player = new FramePlayer(session.history);
    const condition = shownCondition(session, player, text, { negated: call.negated, echo });
    await session.verify(condition, wait).finally(() => player.close());
  });
}
