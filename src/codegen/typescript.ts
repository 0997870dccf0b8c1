import { defined } from "../files/unless.js";
import { locatorCode } from "../model/index.js";
import type { SavedSpec, Word } from "./saved-spec.js";
import { type Check, matcherFor, placeOf, type Step, type Target } from "./steps.js";

/** Time for the runner to allow besides the waits that have their own. */
const TEST_TIMEOUT = 60_000;

/** Source text, as opposed to a value that is to be quoted. */
class Code {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

const INVISIBLE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function code(value: unknown): string {
  if (value instanceof Code) return value.source;
  if (value instanceof RegExp) return String(value).replace(INVISIBLE, escaped);
  if (Array.isArray(value)) return `[${value.map(code).join(", ")}]`;
  if (typeof value !== "object" || value === null)
    return JSON.stringify(value).replace(INVISIBLE, escaped);
  const members = membersOf(value);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

const membersOf = (value: object): string[] =>
  Object.entries(defined(value)).map(
    ([name, one]) => `${/^[A-Za-z]\w*$/.test(name) ? name : `[${code(name)}]`}: ${code(one)}`,
  );

/** A call. Options with nothing in them are left out. */
function call(callee: string, args: unknown[], options: object = {}): string {
  const all = membersOf(options).length > 0 ? [...args, options] : args;
  return `${callee}(${all.map(code).join(", ")})`;
}

const variable = (name: string): Code => new Code(call("variable", [name]));
const beside = (path: string): Code => new Code(call("resolve", [new Code("here"), path]));

function wordOf(word: Word): Code {
  if ("path" in word) return beside(word.path);
  const pieces = word.map((piece) =>
    code(typeof piece === "string" ? piece : variable(piece.variable)),
  );
  return new Code(pieces.join(" + "));
}

function targetOf(target: Target): unknown {
  const place = placeOf(target);
  return "row" in place ? place : new Code(`session.${locatorCode(place)}`);
}

function expectation(check: Check): string {
  const { name, subject, args } = matcherFor(check);
  const options = { deadline: check.timeout };
  if (name === "waitForExit") return call("session.waitForExit", [], options);
  const on = subject.length > 0 ? `session.${locatorCode(subject)}` : "session";
  return call(`expect(${on})${check.negated ? ".not" : ""}.${name}`, args, options);
}

function awaited(step: Exclude<Step, { run: unknown }>): string {
  if ("expect" in step) return expectation(step.expect);
  if ("type" in step) return call("session.type", [step.type]);
  if ("paste" in step) return call("session.paste", [step.paste]);
  if ("press" in step) return call("session.press", step.press);
  if ("secret" in step) return call("session.type", [variable(step.secret)], { secret: true });
  if ("choose" in step) return call("scenes.choose", [step.choose]);
  if ("resize" in step) return call("session.resize", [step.resize.cols, step.resize.rows]);
  if ("scroll" in step) {
    const { direction, at, ...options } = step.scroll;
    return call("session.scroll", [direction], { ...options, at: at && targetOf(at) });
  }
  if ("drag" in step) {
    const { from, to, ...options } = step.drag;
    return call("session.drag", [targetOf(from), targetOf(to)], options);
  }
  const { button, modifiers, count, ...target } = step.click;
  return call("session.click", [targetOf(target)], { button, modifiers, count });
}

function statement(step: Step): string {
  if (!("run" in step)) return `await ${awaited(step)};`;
  const { command, timeout, output, code: status } = step.run;
  const printed =
    typeof output === "object"
      ? new Code(call("expect.stringContaining", [output.contains]))
      : output;
  const ran = call("session.run", [command], { deadline: timeout });
  return `expect(await ${ran}).toMatchObject(${code({ code: status, output: printed })});`;
}

const VARIABLE_FUNCTION = `function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(\`Set the variable \${name}\`);
  return value;
}
`;

const importLine = (names: string, module: string): string =>
  `import { ${names} } from ${code(module)};`;

/** A test file for vitest. */
export function typescriptSpec(spec: SavedSpec): string {
  const { title, steps, command, cwd, workspace, env, ...rest } = spec;
  const words = [...(command ?? []), ...Object.values(env ?? {})];
  const options = {
    command: command?.map(wordOf),
    ...rest,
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
  const timeouts = steps.map(
    (step) => ("expect" in step ? step.expect : "run" in step ? step.run : {}).timeout ?? 0,
  );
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
    ...steps.map((step) => `    ${statement(step)}`),
    "  });",
    `}, ${timeouts.reduce((sum, one) => sum + one, TEST_TIMEOUT)});`,
  ];
  return lines.map((line) => (line === false ? "" : `${line}\n`)).join("");
}
