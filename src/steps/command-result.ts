// What `run` and `exec` check: a line's exit code and its output.
import { type Content, describeContent, excerpt, hasContent } from "../assert/index.js";
import { quote } from "../model/index.js";
import { type CommandResult, describeOutput } from "../session/index.js";
import { Code, callCode, code } from "./code.js";
import { content } from "./content.js";
import { oneOf, whole } from "./grammar.js";
import type { StepContext } from "./verb.js";

export const RESULT_KEYS = {
  output: content.about("What it prints: this text, or { contains } or { regex }."),
  code: whole(0, 255)
    .or(({ scalar }) => scalar === "any", oneOf("code", ["any"]))
    .about("Its exit code, or any.", { default: 0 }),
};

interface Wanted {
  command: string;
  code: number | "any";
  output?: Content;
  timeout?: number;
}

export function checkResult(
  type: "run" | "exec",
  { command, code, output }: Wanted,
  result: CommandResult,
  { session, site }: StepContext,
): Promise<void> {
  const found = (): string => `Its output is ${excerpt(result.output)}`;
  const label = `the result of ${quote(command)}`;
  return session.assertion({ type, label, site }, async () => {
    if (code !== "any" && result.code !== code) {
      const expected = `${quote(command)} to exit with code ${code}`;
      // The screen does not show what an `exec` printed, and its last lines say why it failed.
      const why = type === "exec" ? () => describeOutput(result) : found;
      throw session.failure({ expected, found: why }, `, but its code is ${result.code}`);
    }
    if (!output || hasContent(result.output, output)) return;
    throw session.failure(
      { expected: `the output of ${quote(command)} to ${describeContent(output)}`, found },
      "",
    );
  });
}

function outputCode(output: Content | undefined): unknown {
  if (!output) return undefined;
  if ("equals" in output) return output.equals;
  const matcher = typeof output.contains === "string" ? "stringContaining" : "stringMatching";
  return new Code(callCode(`expect.${matcher}`, [output.contains]));
}

export function resultCode(type: "run" | "exec", step: Wanted): string {
  const ran = callCode(`session.${type}`, [step.command], { deadline: step.timeout });
  const wanted = {
    code: step.code === "any" ? undefined : step.code,
    output: outputCode(step.output),
  };
  return `expect(await ${ran}).toMatchObject(${code(wanted)});`;
}
