import { readStep } from "../steps/calls.js";
import { Code, callCode as call, code, variableCode as variable } from "../steps/code.js";
import { type StepAction, verbOf } from "../steps/step.js";
import type { SavedSpec, Word } from "./saved-spec.js";

/** Time for the runner to allow besides the waits that have their own. */
const TEST_TIMEOUT = 60_000;

const beside = (path: string): Code => new Code(call("resolve", [new Code("here"), path]));

function wordOf(word: Word): Code {
  if ("path" in word) return beside(word.path);
  const pieces = word.map((piece) =>
    code(typeof piece === "string" ? piece : variable(piece.variable)),
  );
  return new Code(pieces.join(" + "));
}

export function statementsOf(action: StepAction): string[] {
  const statements = verbOf(action).code?.(action);
  if (statements === undefined) throw new Error(`${action.kind} has no form in TypeScript`);
  return statements.split("\n");
}

const VARIABLE_FUNCTION = `function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(\`Set the variable \${name}\`);
  return value;
}
`;

const importLine = (names: string, module: string): string =>
  `import { ${names} } from ${code(module)};`;

/** A test file for vitest. Paths in its steps are relative to `directory`. */
export function typescriptSpec(spec: SavedSpec, directory: string): string {
  const { title, steps, command, cwd, workspace, env, options: others, ...rest } = spec;
  const actions = steps.map((step) => readStep(step, directory));
  const words = [...(command ?? []), ...Object.values(env ?? {})];
  const options = {
    command: command?.map(wordOf),
    ...rest,
    ...others.read,
    cwd: cwd === undefined ? undefined : cwd === "." ? new Code("here") : beside(cwd),
    workspace: workspace && { from: workspace.from && beside(workspace.from) },
    environment:
      env && Object.fromEntries(Object.entries(env).map(([name, word]) => [name, wordOf(word)])),
  };
  const resolves =
    (cwd ?? ".") !== "." || !!workspace?.from || words.some((word) => "path" in word);
  const hasVariables =
    steps.some((step) => "secret" in step) ||
    words.flat().some((piece) => typeof piece === "object" && "variable" in piece);
  const chooses = steps.some((step) => "choose" in step);
  const timeouts = actions.map((action) => ("timeout" in action && action.timeout) || 0);
  const lines = [
    resolves && importLine("resolve", "node:path"),
    importLine("Session", "ghostspec"),
    chooses && importLine("attachScenes", "ghostspec/scene"),
    'import "ghostspec/vitest";',
    importLine("expect, test", "vitest"),
    "",
    (resolves || cwd === ".") && "const here = import.meta.dirname;\n",
    hasVariables && VARIABLE_FUNCTION,
    `test(${code(title)}, async () => {`,
    `  await Session.open(${code(options)}, async (session) => {`,
    chooses && "    const scenes = attachScenes(session);",
    ...actions.flatMap(statementsOf).map((statement) => `    ${statement}`),
    "  });",
    `}, ${timeouts.reduce((sum, one) => sum + one, TEST_TIMEOUT)});`,
  ];
  return lines.map((line) => (line === false ? "" : `${line}\n`)).join("");
}
