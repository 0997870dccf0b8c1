import { type Content, describeContent, excerpt, hasContent } from "../../assert/index.js";
import { quote } from "../../model/index.js";
import type { CommandResult } from "../../session/index.js";
import { Code, callCode, code } from "../code.js";
import { content } from "../content.js";
import { fields, isMap, oneOf, type ValueOf, whole } from "../grammar.js";
import { stepsOf } from "../step-rule.js";
import { someText, timeout } from "../values.js";
import { defineVerb } from "../verb.js";
import { SIMPLE_VERBS } from "./index.js";

const commandLine = someText.to((line, yaml) =>
  line.includes("\n")
    ? yaml.fail("run takes one line. Give each a step, or join them with &&")
    : line,
);

const output = content.about("What it prints: this text, or { contains } or { regex }.");
const exitCode = whole(0, 255).or(({ scalar }) => scalar === "any", oneOf("code", ["any"]));

const full = fields(
  "{ command: ls, output: a.txt }",
  {
    command: commandLine.about("The line to type at the shell's prompt."),
    output,
    code: exitCode.about("Its exit code, or any.", { default: 0 }),
    steps: stepsOf(SIMPLE_VERBS, "simpleStep").about(
      "Steps to take while it runs, such as answers.",
    ),
    timeout,
  },
  ["command"],
);

function outputCode(output: Content | undefined): unknown {
  if (!output || "equals" in output) return output?.equals;
  const matcher = typeof output.contains === "string" ? "stringContaining" : "stringMatching";
  return new Code(callCode(`expect.${matcher}`, [output.contains]));
}

export const run = defineVerb({
  help: "Runs a line in the shell, and checks its exit code and output.",
  value: commandLine
    .to((command): ValueOf<typeof full> => ({ command }))
    .or(isMap, full)
    .to(({ code = 0, steps = [], ...rest }) => ({ code, steps, ...rest })),
  needs: (_, { shell }) =>
    shell ? undefined : "run needs a shell. Write shell: bash in place of command",
  async run({ command, output, code, steps, timeout }, context) {
    const { session, site } = context;
    await context.beforeInput();
    const options = { deadline: (timeout ?? session.deadline) + steps.length * session.deadline };
    const running = session.perform(
      { type: "run", line: command, options },
      site,
    ) as Promise<CommandResult>;
    // If one of the steps fails, that is the error to report.
    running.catch(() => {});
    for (const step of steps) await context.run(step);
    const result = await running;
    context.waits.afterCheck();
    const found = (): string => `Its output is ${excerpt(result.output)}`;
    const label = `the result of ${quote(command)}`;
    await session.assertion({ type: "run", label, site }, async () => {
      if (code !== "any" && result.code !== code) {
        const expected = `${quote(command)} to exit with code ${code}`;
        throw session.failure({ expected, found }, `, but its code is ${result.code}`);
      }
      if (!output || hasContent(result.output, output)) return;
      throw session.failure(
        { expected: `the output of ${quote(command)} to ${describeContent(output)}`, found },
        "",
      );
    });
  },
  code(step) {
    const ran = callCode("session.run", [step.command], { deadline: step.timeout });
    const wanted = {
      code: step.code === "any" ? undefined : step.code,
      output: outputCode(step.output),
    };
    return `expect(await ${ran}).toMatchObject(${code(wanted)});`;
  },
  call: {
    help: "Runs a line in a shell. Gives its output and exit code, or returns early if it wants input.",
    fields: { line: commandLine, timeout },
    words: "<line>",
    // The caller reads the result, so no code is wrong.
    step: ({ line, timeout }) => ({ command: line, code: "any", timeout }),
  },
});
