import { awaited } from "../code.js";
import { codeOfCall, defineExpectation, matcher, runCall, runCondition } from "../expectation.js";
import { Rule } from "../grammar.js";
import { exitStatus } from "../values.js";

const status = exitStatus
  .or(({ scalar }) => scalar === "clean", new Rule({ const: "clean" }, () => "clean" as const))
  .about("The program ends: with this code, by this signal, clean, or with true in any way.");

const callFor = (ending: number | string) =>
  ending === "clean" ? matcher("toExitCleanly", []) : matcher("toExitWith", [], [ending]);

export const exit = defineExpectation({
  chosenBy: ["exit"],
  keys: { exit: status },
  read: ({ exit = null }) => ({ is: "exit", status: exit }),
  run({ status }, terms, context) {
    if (status !== null) return runCall(callFor(status), terms, context);
    const { session, site, signal } = context;
    const options = { deadline: terms.timeout, signal };
    if (!terms.negated) return session.perform({ type: "waitForExit", options }, site);
    const running = { expected: "the program to be running", holds: () => !session.live.exit };
    return runCondition("exit", "", running, terms, context);
  },
  code({ status }, terms) {
    if (status !== null) return codeOfCall(callFor(status), terms);
    if (!terms.negated) return awaited("session.waitForExit", [], { deadline: terms.timeout });
    const ending = "session.waitForExit({ deadline: 0 })";
    return `${awaited("session.settle", [])}\nawait expect(${ending}).rejects.toThrow(Session.Timeout);`;
  },
});
