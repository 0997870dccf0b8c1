import type { YamlValue } from "../files/yaml-value.js";
import { MIN_IDLE_LIMIT } from "../recording/time.js";
import {
  fields,
  flag,
  isMap,
  list,
  oneOf,
  Rule,
  type Rules,
  text,
  type ValueOf,
  whole,
  word,
} from "./grammar.js";
import { CHECK_WORDS, check, checkOf, content, PATIENCE } from "./parse-expect.js";
import { INPUTS } from "./parse-input.js";
import { SYNONYMS } from "./synonyms.js";
import { compile, duration, exitStatus, milliseconds, signal, someText } from "./values.js";

const GOALS = ["content", "stable", "cursor", "exit"];
const wait = fields('{ content: "ready" }', {
  content: text
    .about("A regular expression for a line of the screen or its scrollback.")
    .to(compile),
  stable: milliseconds.about("Milliseconds for which the screen must not change."),
  cursor: fields("{ visible: true }", { visible: flag }, ["visible"]),
  exit: exitStatus.about("The program must end: in any way, with this code, or by this signal."),
  timeout: milliseconds.about("Milliseconds before the step fails.", { default: 10_000 }),
  poll: milliseconds.about("Milliseconds between looks while there is no output.", { default: 50 }),
}).to(
  ({ timeout = 10_000, poll = 50, ...goals }, yaml) => {
    if (Object.keys(goals).length !== 1) yaml.fail(`wait needs exactly one of ${GOALS.join(", ")}`);
    const { content, stable, cursor, exit = null } = goals;
    const step = { kind: "wait", timeout, poll } as const;
    if (content) return { ...step, until: "content", pattern: content };
    if (cursor) return { ...step, until: "cursor", ...cursor };
    if (stable !== undefined) return { ...step, until: "stable", milliseconds: stable };
    return checkOf({ exit }, false, timeout);
  },
  { oneOf: GOALS.map((goal) => ({ required: [goal] })) },
);

const VARIABLE = /^[A-Za-z_]\w*$/;
// The value is left out of the error, since it may be the secret itself.
const variable = word.to(
  (name, yaml) =>
    VARIABLE.test(name)
      ? name
      : yaml.fail("secret takes the name of a variable, as in secret: PASSWORD"),
  { pattern: VARIABLE.source },
);

/** No animation shows so short a pause, so a bare number that small was meant as seconds. */
const pause = duration.to((time, yaml) =>
  typeof yaml.scalar === "number" && time > 0 && time < MIN_IDLE_LIMIT
    ? yaml.fail(`sleep: ${time} is in milliseconds. For seconds, write ${time}s`)
    : time,
);

/** A step that is written as its name alone. */
const bare = <const Kind extends string>(kind: Kind, description: string) =>
  new Rule({ description, type: "null" }, (yaml) =>
    yaml.scalar === null ? { kind } : yaml.fail(`${kind} takes no value`),
  );

/** What can also be done while a `run` step's command is running. */
const SIMPLE = {
  expect: check.about("Waits until this holds, and fails if it does not."),
  ...INPUTS,
  secret: variable
    .about("The environment variable whose value to type. No report or recording holds it.")
    .to((variable) => ({ kind: "secret", variable })),
  choose: someText
    .about("The label of an option, in the question that the program asks.")
    .to((label) => ({ kind: "choose", label })),
  focus: bare("focus", "Gives the terminal the focus."),
  blur: bare("blur", "Takes the focus away."),
  kill: signal.about("A signal to send to the program.").to((signal) => ({ kind: "kill", signal })),
  wait: wait.named("wait"),
  snapshot: bare("snapshot", "Captures a frame, once the program is quiet."),
  marker: word
    .about("A label for this point of the recording.")
    .to((label) => ({ kind: "marker", label })),
  sleep: pause
    .about("A pause in a demo, which takes no real time.")
    .to((milliseconds) => ({ kind: "sleep", milliseconds })),
  hide: bare("hide", "Leaves the steps up to the next show out of a demo."),
  show: bare("show", "Ends a hide."),
};

/** A step is one of these names, with its value unless it takes none. */
function stepOf<R extends Rules>(rules: R) {
  const names = Object.keys(rules);
  const bareNames = names.filter((name) => rules[name]?.schema.type === "null");
  const asMap = { ...fields("", rules).schema, minProperties: 1, maxProperties: 1 };
  const read = (yaml: YamlValue): unknown => {
    const { scalar } = yaml;
    if (typeof scalar === "string") {
      if (bareNames.includes(scalar)) return { kind: scalar };
      if (!names.includes(scalar)) yaml.unknownName("step", scalar, names, SYNONYMS);
      yaml.fail(`${scalar} needs a value. Write it as ${scalar}: …`);
    }
    const example = 'type: "ls\\n"';
    for (const [key, value] of yaml.map(example)) {
      if (CHECK_WORDS.includes(key)) value.fail(`${key} belongs inside an expect: { ${key}: … }`);
      if (key === "timeout" || key === "poll")
        value.fail(`${key} belongs inside a wait or an expect: { …, ${key}: … }`);
    }
    const [first, second] = yaml.map(example, names, "step", SYNONYMS).values();
    second?.fail(`a step does one thing. Put a "- " before ${second.name}.`);
    return first ? rules[first.name]?.read(first) : yaml.fail("the step is empty");
  };
  return new Rule({ anyOf: [{ enum: bareNames }, asMap] }, read).to(
    (action, { position, source }) => ({ action: action as ValueOf<R[keyof R]>, position, source }),
  );
}

const EXAMPLE = "one step a line, each after a dash";
const simpleSteps = list(stepOf(SIMPLE).named("simpleStep"), "a step", EXAMPLE);

const commandLine = someText.to((line, yaml) =>
  line.includes("\n")
    ? yaml.fail("run takes one line. Give each a step, or join them with &&")
    : line,
);

const fullRun = fields(
  "{ command: ls, output: a.txt }",
  {
    command: commandLine.about("The line to type at the shell's prompt."),
    output: content.about("What it prints: this text, or { contains } or { regex }."),
    code: whole(0, 255)
      .or(({ scalar }) => scalar === "any", oneOf("code", ["any"]))
      .about("Its exit code, or any.", { default: 0 }),
    steps: simpleSteps.about("Steps to take while it runs, such as answers."),
    ...PATIENCE,
  },
  ["command"],
);

const run = commandLine
  .to((command): ValueOf<typeof fullRun> => ({ command }))
  .or(isMap, fullRun)
  .about("Runs a line in the shell, and checks its exit code and output.")
  .to(({ code = 0, steps = [], deadline, timeout = deadline, ...rest }) => ({
    kind: "run",
    code,
    steps,
    timeout,
    ...rest,
  }));

const step = stepOf({ ...SIMPLE, run }).named("step");
export const steps = list(step, "a step", EXAMPLE);

export type Step = ValueOf<typeof step>;

/** The steps, each followed by those inside it. */
export const flatSteps = (given: readonly Step[]): Step[] =>
  given.flatMap((one): Step[] => [one, ...(one.action.kind === "run" ? one.action.steps : [])]);

export type StepAction = Step["action"];
export type StepOf<Kind extends StepAction["kind"]> = Extract<StepAction, { kind: Kind }>;
