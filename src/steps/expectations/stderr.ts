import { failable, pipeCondition } from "../../assert/index.js";
import { expressionFor, quote } from "../../model/index.js";
import { awaited, Code, callCode } from "../code.js";
import { defineExpectation, runCondition } from "../expectation.js";
import { pattern } from "../values.js";

export const stderr = defineExpectation({
  chosenBy: ["stderr"],
  keys: { stderr: pattern.about("Text on standard error. It needs the option stderr: pipe.") },
  looksIn: true,
  read: ({ stderr = "" }) => ({ is: "stderr", contains: failable(stderr) }),
  needs: (_, options) =>
    options.stderr === "pipe" ? undefined : "to check stderr, give the option stderr: pipe",
  run({ contains }, terms, context) {
    const read = (): string => context.session.stderr;
    const condition = pipeCondition("standard error", read, { contains }, terms.negated);
    return runCondition("stderr", quote(contains), condition, terms, context);
  },
  code({ contains }, { negated, timeout = new Code("session.deadline") }) {
    const poll = callCode("expect.poll", [new Code("() => session.stderr")], { timeout });
    const sought = typeof contains === "string" ? contains : expressionFor(contains);
    const check = awaited(`${poll}${negated ? ".not" : ""}.toMatch`, [sought]);
    // The runner's own matcher does not know that the program has yet to react.
    return negated ? `${awaited("session.settle", [])}\n${check}` : check;
  },
});
