// An `expect` step, as the matcher that a spec in JavaScript would call.
import { resolve } from "node:path";
import { locatorOn, type MatcherName, runMatcher, type StoredScreen } from "../assert/index.js";
import { type LocatorData, quote } from "../model/index.js";
import type { CallSite, Condition, Session } from "../session/index.js";
import { fileCondition, stderrCondition, tableCondition } from "./conditions.js";
import type { Check } from "./parse-expect.js";

export interface CheckContext {
  /** What the name of a file is relative to. */
  directory: string;
  golden(name: string): StoredScreen;
  /** Masked in every golden. */
  secrets?: readonly string[];
}

export async function expectStep(
  session: Session,
  { claim, negated, timeout }: Check,
  site: CallSite,
  { directory, golden, secrets = [] }: CheckContext,
): Promise<void> {
  const wait = { deadline: timeout };
  const call = (name: MatcherName, where: LocatorData, ...args: unknown[]): Promise<void> => {
    const context = { negated, site: () => site, storedScreen: (label = "") => golden(label) };
    return runMatcher(name, context, where.length > 0 ? locatorOn(session, where) : session, args);
  };
  const until = (argument: string, condition: Condition): Promise<void> => {
    const label = `${negated ? "not." : ""}${claim.is}(${argument})`;
    return session.assertion({ type: claim.is, label, site }, () => session.until(condition, wait));
  };

  switch (claim.is) {
    case "matcher":
      return call(claim.name, claim.where, ...claim.args, wait);
    case "exit":
      if (claim.status === "clean") return call("toExitCleanly", [], wait);
      if (claim.status !== null) return call("toExitWith", [], claim.status, wait);
      if (!negated)
        return void (await session.perform({ type: "waitForExit", options: wait }, site));
      return until("", { expected: "the program to be running", holds: () => !session.live.exit });
    case "screen": {
      const { name, where, styles } = claim;
      const own = claim.mask.map((one) => (Array.isArray(one) ? locatorOn(session, one) : one));
      return call("toMatchScreen", where, { name, mask: [...own, ...secrets], styles, ...wait });
    }
    case "table": {
      const table = locatorOn(session, claim.where);
      return until(String(table), tableCondition(table, claim.table, negated));
    }
    case "stderr":
      return until(quote(claim.pattern), stderrCondition(session, claim.pattern, negated));
    case "file": {
      const path = resolve(directory, claim.file);
      return until(quote(claim.file), fileCondition(claim.file, path, claim.content, negated));
    }
  }
}
