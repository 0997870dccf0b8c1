// The command line of `ghostspec session`, as a call. The server checks the values.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { quote } from "../../model/escape.js";
import type { Request } from "../../remote/calls.js";
import { EXIT, UsageError } from "../errors.js";
import { write } from "../output.js";
import type { Command } from "./step-commands.js";
import { COMMANDS, COMMON, helpFor, usageOf } from "./usage.js";

export interface CommandLine {
  call: Request;
  /** A file that the client is to write. */
  file?: string;
}

type Fields = Record<string, unknown>;
type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", e: "\x1b", "\\": "\\" };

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

/** The fields that the words and the flags name. Their values stay text, which the server reads. */
function namedFields({ words: usage, flags: known }: Command, words: string[], flags: Flags) {
  const fields: Fields = {};
  const set = (path: string, value: unknown): void => {
    const [outer = "", inner] = path.split(".");
    if (value === undefined) return;
    if (!inner && outer in fields)
      throw new UsageError(`give ${outer} as a word or a flag, not both`);
    fields[outer] = inner ? { ...(fields[outer] as object), [inner]: value } : value;
  };
  // A flag may stand for a word, as `--from` does, and the words then go to the others.
  const places = Array.from(usage.matchAll(/(\w+)(\.\w+)?(\.\.\.)?/g)).filter(
    ([, outer = "", inner]) => !inner || flags[outer] === undefined || words.length > 1,
  );
  for (const [index, [, outer, inner = "", rest]] of places.entries())
    set(outer + inner, rest ? words.slice(index) : words[index]);
  for (const [name, { field }] of Object.entries(known)) if (field) set(field, flags[name]);
  return fields;
}

function respelled({ text, ...fields }: Fields, flags: Flags): Fields {
  if (flags.regex && text === undefined) throw new UsageError("--regex needs the expression");
  if (flags.at !== undefined)
    [fields.row, fields.column] = pair(String(flags.at), /,/, "a row and a column such as 3,10");
  if (fields.exit === "any") fields.exit = true;
  return text === undefined ? fields : { ...fields, [flags.regex ? "regex" : "text"]: text };
}

function opening(flags: Flags): object {
  const settings = ((flags.env ?? []) as string[]).map((setting) => {
    const [name, ...value] = setting.split("=");
    if (!name || value.length === 0) throw new UsageError("--env takes NAME=value");
    return [name, value.join("=")];
  });
  if (flags.cwd && flags.workspace) throw new UsageError("give --cwd or --workspace, not both");
  return {
    cwd: resolve(String(flags.cwd ?? ".")),
    inherited: process.env,
    env: Object.fromEntries(settings),
    workspace: flags.workspace && resolve(String(flags.workspace)),
    redact: !flags["no-redact"],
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

function fieldsOf(verb: string, command: Command, words: string[], flags: Flags): object {
  const fields = namedFields(command, words, flags);
  switch (verb) {
    case "open":
      return { ...fields, ...opening(flags) };
    case "type":
    case "input":
      return typing(words[0], flags);
    case "resize":
      return sizeOf(words.join(" "));
    case "show":
      if (flags.transcript && flags.png)
        throw new UsageError("give --transcript or --png, not both");
      return { as: flags.transcript ? "transcript" : flags.png ? "snapshot" : "screen" };
    case "save":
      return { ...fields, path: resolve(words[0] ?? "") };
    default:
      return respelled(fields, flags);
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
export async function parseRequest([name, ...args]: string[]): Promise<CommandLine | null> {
  if (name === undefined || ["--help", "-h", "help"].includes(name)) {
    if (name) await write(helpFor());
    else process.stderr.write(helpFor());
    if (!name) process.exitCode = EXIT.usage;
    return null;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    await refuse("session command", name, Object.keys(COMMANDS), " See ghostspec session --help.");
  }
  const verb = name;
  const command = COMMANDS[verb] as Command;
  const known = { ...command.flags, ...COMMON };
  const names = Object.keys(known);
  const options = Object.fromEntries(
    Object.entries(known).map(([flag, { value, multiple = false }]) => [
      flag,
      { type: value ? "string" : "boolean", multiple } as const,
    ]),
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
    const wanted = known[token.name]?.value;
    if (
      !!wanted !== (token.value !== undefined) ||
      (!token.inlineValue && token.value?.startsWith("--"))
    ) {
      throw new UsageError(`${token.rawName} takes ${wanted ?? "no value"}`);
    }
  }
  const least = values.secret ? 0 : command.words.split("<").length - 1;
  const most = command.words.includes("...") ? Infinity : command.words.split(/[<[]/).length - 1;
  if (positionals.length < least || positionals.length > most) {
    const advice = positionals.length > 1 ? ". Put quotes around text with spaces" : "";
    throw new UsageError(
      `use it as: ghostspec session ${verb} ${usageOf(command)}`.trimEnd() + advice,
    );
  }
  const call = {
    verb,
    name: String(values.name ?? process.cwd()),
    ...fieldsOf(verb, command, positionals, values),
  };
  const file = verb === "save" ? positionals[0] : values.png;
  return { call, file: file === undefined ? undefined : resolve(String(file)) };
}
