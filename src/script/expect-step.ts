// An `expect` step, as the matcher that a spec in JavaScript would call.
import { resolve } from "node:path";
import { type MatcherName, runMatcher, type StoredScreen } from "../assert/index.js";
import { quote } from "../model/index.js";
import type { CallSite, Condition, Session } from "../session/index.js";
import { fileCondition, stderrCondition, tableCondition } from "./conditions.js";
import { locate, locator } from "./locate.js";
import type { Check } from "./parse-expect.js";
import type { Where } from "./parse-locator.js";

export interface CheckContext {
  site: CallSite;
  /** What the name of a file is relative to. */
  directory: string;
  golden(name: string): StoredScreen;
  /** Masked in every golden. */
  secrets: readonly string[];
}

/** Whether it is only some text in a container, where any one match will do. */
const isPlainText = ({ region, pane, text, ...narrowing }: Where): boolean =>
  !!text && Object.keys(narrowing).length === 0;

export function expectStep(
  session: Session,
  { claim, negated, timeout }: Check,
  context: CheckContext,
): Promise<void> {
  const { site } = context;
  const wait = { deadline: timeout };
  const storedScreen = (name = ""): StoredScreen => context.golden(name);
  const call = (name: MatcherName, subject: unknown, ...args: unknown[]): Promise<void> =>
    runMatcher(name, { negated, site: () => site, storedScreen }, subject, args);
  const until = (argument: string, condition: Condition): Promise<void> =>
    session.assertion(claim.is, `${negated ? "not." : ""}${claim.is}(${argument})`, site, () =>
      session.until(condition, wait),
    );
  const container = ({ region, pane }: Where) => locate(session, { region, pane });

  switch (claim.is) {
    case "shown":
      return isPlainText(claim.where)
        ? call("toShow", container(claim.where), claim.where.text, wait)
        : call("toBeVisible", locator(session, claim.where), wait);
    case "styled":
      return isPlainText(claim.where)
        ? call("toHaveStyle", container(claim.where), claim.where.text, claim.style, wait)
        : call("toHaveStyle", locator(session, claim.where), claim.style, wait);
    case "cell":
      return call(
        "toHaveStyle",
        session,
        { row: claim.row, column: claim.column },
        claim.style,
        wait,
      );
    case "count":
      return call("toHaveCount", locator(session, claim.where), claim.count, wait);
    case "text":
      return call("toHaveText", locator(session, claim.where), claim.equals, wait);
    case "row":
      return call("toShowLine", session, claim.row, claim.equals, wait);
    case "cursor":
      return call("toHaveCursorAt", session, claim.row, claim.column, wait);
    case "printed":
      return call("toHavePrinted", session, claim.pattern, wait);
    case "exit": {
      if (claim.status === "clean") return call("toExitCleanly", session, wait);
      if (claim.status !== null) return call("toExitWith", session, claim.status, wait);
      if (!negated)
        return session.perform({ type: "waitForExit", options: wait }, site).then(() => {});
      return until("", { expected: "the program to be running", holds: () => !session.live.exit });
    }
    case "screen": {
      const own = claim.mask.map((one) =>
        typeof one === "object" && "where" in one ? locator(session, one.where as Where) : one,
      );
      const options = {
        name: claim.name,
        mask: [...own, ...context.secrets],
        styles: claim.styles,
      };
      return call("toMatchScreen", locate(session, claim.where), { ...options, ...wait });
    }
    case "table": {
      const table = locator(session, claim.where);
      return until(String(table), tableCondition(table, claim.table, negated));
    }
    case "stderr":
      return until(
        quote(claim.pattern),
        stderrCondition(session, { contains: claim.pattern }, negated),
      );
    case "file": {
      const path = resolve(context.directory, claim.file);
      return until(quote(claim.file), fileCondition(claim.file, path, claim.content, negated));
    }
  }
}
