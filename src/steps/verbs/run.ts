import type { CommandResult } from "../../session/index.js";
import { checkResult, RESULT_KEYS, resultCode } from "../command-result.js";
import { fields, isMap, type ValueOf } from "../grammar.js";
import { stepsOf } from "../step-rule.js";
import { someText, timeout } from "../values.js";
import { defineVerb } from "../verb.js";
import { SIMPLE_VERBS } from "./index.js";

const commandLine = someText.to((line, yaml) =>
  line.includes("\n")
    ? yaml.fail("run takes one line. Give each a step, or join them with &&")
    : line,
);

const full = fields(
  "{ command: ls, output: a.txt }",
  {
    command: commandLine.about("The line to type at the shell's prompt."),
    ...RESULT_KEYS,
    steps: stepsOf(SIMPLE_VERBS, "simpleStep").about(
      "Steps to take while it runs, such as answers.",
    ),
    timeout,
  },
  ["command"],
);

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
    let stepsEnded = (): void => {};
    const meanwhile = new Promise<void>((resolve) => {
      stepsEnded = resolve;
    });
    const running = session.perform(
      { type: "run", line: command, options: { deadline: timeout }, meanwhile },
      site,
    ) as Promise<CommandResult>;
    // If one of the steps fails, that is the error to report.
    running.catch(() => {});
    try {
      for (const step of steps) await context.run(step);
    } finally {
      stepsEnded();
    }
    const result = await running;
    context.waits.afterCheck();
    await checkResult("run", { command, output, code }, result, context);
  },
  code: (step) => resultCode("run", step),
  call: {
    help: "Runs a line in a shell. Gives its output and exit code, or returns early if it wants input.",
    fields: { line: commandLine, timeout },
    words: "<line>",
    // The caller reads the result, so no code is wrong.
    step: ({ line, timeout }) => ({ command: line, code: "any", timeout }),
  },
});
