import { checkPattern, type Pattern, quote } from "../model/index.js";
import { echoesOf } from "../session/echo/echoes.js";
import type { Condition, Session } from "../session/index.js";
import { to } from "./claims.js";
import { describeSighting, FRAMES_OVERFLOW, FrameSearch } from "./frame-search.js";
import { type Call, onSession, type Pending, sessionOf } from "./outcome.js";
import { type ReadOptions, splitEcho } from "./read-screen.js";

function shownCondition(
  session: Session,
  search: FrameSearch,
  text: Pattern,
  negated: boolean,
): Condition {
  const condition: Condition = {
    expected: `the screen ${to(negated)} have shown ${quote(text)}`,
    holds() {
      if (!negated) return search.wasShown();
      // Waiting cannot undo either of these.
      if (search.wasShown()) throw session.failure(condition, ", but it did");
      if (!session.history.complete) throw session.failure(condition, ", but that cannot be known");
      return true;
    },
    found() {
      const { sighting } = search;
      if (sighting && !(negated && sighting.objection)) return describeSighting(sighting);
      return session.history.complete ? "No frame showed it" : FRAMES_OVERFLOW;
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
    const echoes = echo ? undefined : echoesOf(session.screen);
    const search = new FrameSearch(session, text, { absence: call.negated, echoes });
    const condition = shownCondition(session, search, text, call.negated);
    await session.verify(condition, wait).finally(() => search.close());
  });
}
