import { type Content, describeContent, failable, pipeCondition } from "../../assert/index.js";
import { expressionFor } from "../../model/index.js";
import { awaited, Code, callCode } from "../code.js";
import { content } from "../content.js";
import { defineExpectation, runCondition } from "../expectation.js";
import { isMap, type Rule } from "../grammar.js";
import { someText } from "../values.js";

const piped: Rule<Content> = someText
  .to((text): Content => ({ contains: failable(text) }))
  .or(isMap, content);

function onPipe(name: "stdout" | "stderr", stream: string) {
  const about = `Text on ${stream}, or with { equals }, all of it. It needs the option ${name}: pipe.`;
  return defineExpectation({
    chosenBy: [name],
    keys: { [name]: piped.about(about) },
    looksIn: true,
    read: (given) => ({ is: name, content: given[name] as Content }),
    needs: (_, options) =>
      options[name] === "pipe" ? undefined : `to check ${name}, give the option ${name}: pipe`,
    run({ content }, terms, context) {
      const { session } = context;
      const condition = pipeCondition(stream, () => session[name], content, terms.negated);
      // What is the whole text now may be only its start.
      const whole = {
        ...condition,
        expected: `the program to end, and ${condition.expected}`,
        holds: () => session.live.exit !== null && condition.holds(),
      };
      const chosen = "equals" in content ? whole : condition;
      return runCondition(name, describeContent(content), chosen, terms, context);
    },
    code({ content }, { negated, timeout = new Code("session.deadline") }) {
      const poll = callCode("expect.poll", [new Code(`() => session.${name}`)], { timeout });
      const subject = `${poll}${negated ? ".not" : ""}`;
      if ("equals" in content) {
        const check = awaited(`${subject}.toBeOneOf`, [[content.equals, `${content.equals}\n`]]);
        return `${awaited("session.waitForExit", [], { deadline: timeout })}\n${check}`;
      }
      const { contains } = content;
      const sought = typeof contains === "string" ? contains : expressionFor(contains);
      const check = awaited(`${subject}.toMatch`, [sought]);
      // The runner's own matcher does not know that the program has yet to react.
      return negated ? `${awaited("session.settle", [])}\n${check}` : check;
    },
  });
}

export const stdout = onPipe("stdout", "standard output");
export const stderr = onPipe("stderr", "standard error");
