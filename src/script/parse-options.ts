// The options of a session, as record scripts and specs write them.
import { Capabilities, LAYOUT_NAMES } from "../emulator/index.js";
import type { YamlPosition, YamlValue } from "../files/yaml-value.js";
import { MAX_SCROLLBACK } from "../model/index.js";
import { type SessionOptions, SHELL_NAMES } from "../session/index.js";
import { checks } from "../steps/checks-option.js";
import {
  asTyped,
  dictionary,
  fields,
  flag,
  isMap,
  list,
  oneOf,
  Rule,
  several,
  type Values,
  whole,
  word,
} from "../steps/grammar.js";
import { shellLine } from "../steps/shell-line.js";
import { cols, duration, path, rows, someText, theme } from "../steps/values.js";

/** Data for the program, in which `${NAME}` is never replaced. */
const verbatim = <Value>({ schema, read }: Rule<Value>): Rule<Value> =>
  new Rule(schema, (yaml) => read(yaml.rewritten(undefined)));

const setting = new Rule({ type: ["string", "number", "boolean", "null"] }, (yaml) => {
  if (!/^[^=\0]+$/.test(yaml.name)) yaml.fail(`"${yaml.name}" cannot be the name of a variable`);
  return yaml.scalar === null && yaml.word() !== "" ? undefined : yaml.textAsTyped();
});
const env = dictionary(setting, '{ PS1: "$ " }').about(
  "Variables for the program. null removes one.",
);

const fileText = new Rule(setting.schema, (yaml) => yaml.word());
const workspace = fields("{ files: { a.txt: hello } }", {
  files: verbatim(dictionary(fileText, "{ a.txt: hello }")).about(
    "The text of each file, by name. One that starts with #! is executable.",
  ),
  from: path.about("A directory to copy."),
});

const PROFILES = { ghostty: Capabilities.GHOSTTY, xterm: Capabilities.XTERM };
const attributes = list(whole(0, 65_535), "an attribute", "[62, 22]");
const changes = fields("{ kittyKeyboard: false }", {
  term: someText,
  version: someText,
  primaryAttributes: attributes,
  secondaryAttributes: attributes,
  ...{ trueColor: flag, kittyKeyboard: flag, synchronizedOutput: flag, graphemeClustering: flag },
  ...{ colorSchemeReports: flag, inBandResize: flag },
});
const capabilities = oneOf("profile", ["ghostty", "xterm"])
  .to((name) => PROFILES[name])
  .or(
    isMap,
    changes.to((given): Capabilities => ({ ...Capabilities.GHOSTTY, ...given })),
  );

export const OPTIONS = {
  command: list(asTyped, "an argument", "[bash, --norc]")
    .about("The program and its arguments. No shell reads them.", { minItems: 1 })
    .to((words, yaml) => (words[0] ? words : yaml.fail("command must start with a program"))),
  shell: oneOf("shell", SHELL_NAMES).about(
    "A shell to start in place of a command, for run steps.",
  ),
  env,
  environment: env,
  cwd: someText.about("The program's directory, relative to the workspace or else to this file."),
  workspace: workspace.about("A temporary directory and home for the program."),
  sandbox: flag.about("Lets the command write only to its workspace, and reach no socket."),
  setup: verbatim(several(shellLine, "a line")).about(
    "Lines for bash, which run in the workspace before the program starts.",
  ),
  columns: cols,
  cols,
  rows,
  scrollback: whole(0, MAX_SCROLLBACK).about("Lines kept above the screen."),
  deadline: duration.about("Milliseconds that a step may wait."),
  theme,
  capabilities: capabilities.about(
    "The terminal to pretend to be, or changes to Ghostty's answers.",
  ),
  keyboard: fields("{ layout: de, numLock: true }", {
    layout: oneOf("layout", LAYOUT_NAMES),
    numLock: flag,
    capsLock: flag,
  }).about("The layout and the locks that keys are pressed with."),
  stdin: verbatim(word).about("Text for the program to read from a pipe."),
  stdout: oneOf("value", ["pipe"]).about("Keeps standard output off the screen."),
  stderr: oneOf("value", ["pipe"]).about("Keeps standard error off the screen."),
  checks,
  replyDelay: duration
    .or(({ scalar }) => scalar === "never", oneOf("value", ["never"]))
    .about("Milliseconds by which the terminal's answers to queries are late, or never."),
  keyDelay: duration.about("Milliseconds between keys."),
  escapeDelay: duration.about("Milliseconds to pause after Escape."),
};

/** Gives each option the one name that a session knows it by. */
export function sessionOptions<Given extends Values<typeof OPTIONS>>({
  env,
  cols,
  ...rest
}: Given) {
  if (env && rest.environment) throw new Error("give either env or environment, not both");
  if (cols && rest.columns) throw new Error("give either cols or columns, not both");
  if (rest.command && rest.shell) throw new Error("give either command or shell, not both");
  return { ...rest, ...(env && { environment: env }), ...(cols ? { columns: cols } : {}) };
}

/** Where each line of the `setup` among these options is written. */
export function setupPositions(options: YamlValue): YamlPosition[] {
  const setup = options.rewritten(undefined).map("").get("setup");
  if (!setup) return [];
  return (setup.isList ? setup.list("a line", "") : [setup]).map(({ position }) => position);
}

/** Setup lines and a sandbox have a workspace, as they do in a session, so a `cwd` is relative to that. */
export const withWorkspace = <Options extends SessionOptions>(options: Options): Options =>
  (options.setup || options.sandbox) && !options.workspace
    ? { ...options, workspace: {} }
    : options;
