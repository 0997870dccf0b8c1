import type { CommandResult } from "../../session/index.js";
import { checkResult, RESULT_KEYS, resultCode } from "../command-result.js";
import { fields, isMap, type ValueOf } from "../grammar.js";
import { shellLine } from "../shell-line.js";
import { someText, timeout } from "../values.js";
import { defineVerb } from "../verb.js";

const full = fields(
  "{ command: git status --short, output: A  a.txt }",
  { command: shellLine.about("The line for bash."), ...RESULT_KEYS, timeout },
  ["command"],
);

export const exec = defineVerb({
  help: "Runs a line in bash outside the terminal, and checks its exit code and output.",
  value: shellLine
    .to((command): ValueOf<typeof full> => ({ command }))
    .or(isMap, full)
    .to(({ code = 0, ...rest }) => ({ code, ...rest })),
  async run(step, context) {
    const { session, site, signal } = context;
    const options = { deadline: step.timeout, signal };
    const action = { type: "exec", line: step.command, options } as const;
    const result = (await session.perform(action, site)) as CommandResult;
    await checkResult("exec", step, result, context);
    return result;
  },
  code: (step) => resultCode("exec", step),
  call: {
    help: "Runs a line in bash beside the program, and gives its output. It fails unless that exits with 0.",
    fields: { line: someText, timeout },
    words: "<line>",
    main: "line",
    step: ({ line, timeout }) => (timeout === undefined ? line : { command: line, timeout }),
  },
});
