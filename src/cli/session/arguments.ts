// The command line of `ghostspec session`, as a call. The server checks the values.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { quote } from "../../model/escape.js";
import type { Call } from "../../remote/calls.js";
import { EXIT, UsageError } from "../errors.js";
import { write } from "../output.js";
import { COMMON, FLAGS, helpFor, VERBS, type Verb } from "./usage.js";

export interface Request {
  call: Call;
  /** A file that the client is to write. */
  file?: string;
}

type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", e: "\x1b", "\\": "\\" };
const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** What is not a number goes on as text, for the server to refuse with the range that it takes. */
const number = (text: unknown): unknown => (/^-?\d+$/.test(String(text)) ? Number(text) : text);

function time(text: unknown, flag: string): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = "ms"] = /^(\d+(?:\.\d+)?)(ms|s|m|h)?$/.exec(String(text)) ?? [];
  if (amount) return Math.round(Number(amount) * (UNITS[unit] ?? 1));
  throw new UsageError(`--${flag} takes a time such as 500ms or 30s, not ${quote(String(text))}`);
}

function pair(text: string, separator: RegExp, example: string): [number, number] {
  const parts = text.split(separator);
  if (parts.length === 2 && parts.every((part) => /^\d+$/.test(part))) {
    return [Number(parts[0]), Number(parts[1])];
  }
  throw new UsageError(`give ${example}, not ${quote(text)}`);
}

function sizeOf(text: string): object {
  const [columns, rows] = pair(text, /[x ]/, "a size such as 100x30");
  return { columns, rows };
}

function placeOf(text: string | undefined, flags: Flags): object {
  const { pane, highlighted, at, modifier: modifiers } = flags;
  const [row, column] = at ? pair(String(at), /,/, "a row and a column such as 3,10") : [];
  if (flags.regex && text === undefined) throw new UsageError("--regex needs the expression");
  return {
    [flags.regex ? "regex" : "text"]: text,
    ...{
      pane,
      highlighted,
      row,
      column,
      modifiers,
      nth: number(flags.nth),
      count: number(flags.count),
    },
  };
}

function opening(command: string[], flags: Flags): object {
  const settings = ((flags.env ?? []) as string[]).map((setting) => {
    const [name, ...value] = setting.split("=");
    if (!name || value.length === 0) throw new UsageError("--env takes NAME=value");
    return [name, value.join("=")];
  });
  if (flags.cwd && flags.workspace) throw new UsageError("give --cwd or --workspace, not both");
  return {
    command,
    shell: flags.shell,
    cwd: resolve(String(flags.cwd ?? ".")),
    inherited: process.env,
    env: Object.fromEntries(settings),
    workspace: flags.workspace && resolve(String(flags.workspace)),
    redact: !flags["no-redact"],
    idleTimeout: time(flags["idle-timeout"], "idle-timeout"),
    ...(flags.size && sizeOf(String(flags.size))),
  };
}

function typing(given: string | undefined, { secret, literal }: Flags): object {
  const text = literal ? given : given?.replace(/\\([nrte\\])/g, (_, name) => ESCAPES[name] ?? "");
  if (secret === undefined) return { text };
  const value = process.env[String(secret)];
  // The name is left out, in case it is the secret itself.
  if (!value) throw new UsageError("--secret takes the name of a variable that is set");
  if (text !== undefined && text !== "\n") throw new UsageError('only "\\n" may follow a secret');
  return { text: value + (text ?? ""), variable: secret };
}

function fieldsOf(verb: Verb, words: string[], flags: Flags): object {
  const [first, second] = words;
  switch (verb) {
    case "open":
      return opening(words, flags);
    case "type":
      return typing(first, flags);
    case "press":
      return { keys: words };
    case "paste":
      return { text: first };
    case "click":
      return { ...placeOf(first, flags), button: flags.button };
    case "scroll":
      return { ...placeOf(second, flags), direction: first };
    case "resize":
      return sizeOf(words.join(" "));
    case "choose":
      return { label: first };
    case "run":
      return { line: first };
    case "wait":
    case "expect": {
      const exit = flags.exit === "any" || number(flags.exit);
      if (verb === "expect" && (first ?? flags.pane ?? exit) === undefined) {
        throw new UsageError("expect needs text, --pane or --exit");
      }
      return {
        verb: "wait",
        ...placeOf(first, flags),
        not: flags.not,
        printed: flags.printed,
        exit,
      };
    }
    case "show":
      if (flags.transcript && flags.png)
        throw new UsageError("give --transcript or --png, not both");
      return { as: flags.transcript ? "transcript" : flags.png ? "snapshot" : "screen" };
    case "save":
      return { path: resolve(first ?? ""), title: flags.title };
    default:
      return { all: flags.all };
  }
}

async function refuse(
  noun: string,
  given: string,
  known: string[],
  advice: string,
): Promise<never> {
  const { didYouMean } = await import("../../model/suggest.js");
  throw new UsageError(`there is no ${noun} ${quote(given)}.${didYouMean(given, known) || advice}`);
}

/** `null` when the answer was the help. */
export async function parseRequest([name, ...args]: string[]): Promise<Request | null> {
  if (name === undefined || ["--help", "-h", "help"].includes(name)) {
    if (name) await write(helpFor());
    else process.stderr.write(helpFor());
    if (!name) process.exitCode = EXIT.usage;
    return null;
  }
  if (!Object.hasOwn(VERBS, name)) {
    await refuse("session command", name, Object.keys(VERBS), " See ghostspec session --help.");
  }
  const verb = name as Verb;
  const { usage, flags: own, words } = VERBS[verb];
  const names = [...own, ...COMMON];
  const options = Object.fromEntries(
    names.map((flag) => {
      const { value, multiple = false } = FLAGS[flag] ?? {};
      return [flag, { type: value ? "string" : "boolean", multiple } as const];
    }),
  );
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (token.name === "help" || args[token.index] === "-h")
      return write(helpFor(verb)).then(() => null);
    if (!names.includes(token.name)) {
      const advice = ` Put -- before ${verb === "open" ? "the command" : "text that begins with a dash"}.`;
      await refuse(
        "option",
        token.rawName,
        names.map((flag) => `--${flag}`),
        advice,
      );
    }
    const wanted = FLAGS[token.name]?.value;
    if (
      !!wanted !== (token.value !== undefined) ||
      (!token.inlineValue && token.value?.startsWith("--"))
    ) {
      throw new UsageError(`${token.rawName} takes ${wanted ?? "no value"}`);
    }
  }
  const least = values.secret ? 0 : words[0];
  if (positionals.length < least || positionals.length > words[1]) {
    const advice = positionals.length > 1 ? ". Put quotes around text with spaces" : "";
    throw new UsageError(`use it as: ghostspec session ${verb} ${usage}`.trimEnd() + advice);
  }
  const call = {
    verb,
    name: values.name ?? process.cwd(),
    timeout: time(values.timeout, "timeout"),
    ...fieldsOf(verb, positionals, values),
  };
  const file = verb === "save" ? positionals[0] : values.png;
  return { call: call as Call, file: file === undefined ? undefined : resolve(String(file)) };
}
