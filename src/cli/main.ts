// Every command starts here, so this file and its imports stay small.
import { quote } from "../model/escape.js";
import { COMMANDS } from "./commands.js";
import { EXIT, reportError, UsageError } from "./errors.js";
import { onOutputError } from "./output.js";
import { removeTemporariesOnSignals } from "./signals.js";
import { version } from "./version.js";

function help(): string {
  const commands = Object.entries(COMMANDS).map(
    ([name, [summary]]) => `  ${name.padEnd(9)}${summary}\n`,
  );
  return (
    "Usage: ghostspec <command> [options]\n\n" +
    "Test, record and understand terminal programs against the real Ghostty emulator.\n\n" +
    `Commands:\n${commands.join("")}\n` +
    "Options:\n  -h, --help     Show this, or after a command its own options\n" +
    "  -V, --version  Show the version\n"
  );
}

async function dispatch(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  if (name === undefined) {
    process.stderr.write(help());
    process.exitCode = EXIT.usage;
  } else if (name === "help" && rest[0] !== undefined) {
    await dispatch([...rest, "--help"]);
  } else if (name === "help" || name === "--help" || name === "-h") {
    process.stdout.write(help());
  } else if (name === "--version" || name === "-V") {
    process.stdout.write(`${version()}\n`);
  } else if (name === "--") {
    await dispatch(["exec", ...args]);
  } else {
    const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (command) return (await command[1]()).run(rest, command[0]);
    const { didYouMean } = await import("../model/suggest.js");
    const hint = didYouMean(name, Object.keys(COMMANDS)) || " See ghostspec --help.";
    throw new UsageError(`there is no command ${quote(name)}.${hint}`);
  }
}

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", onOutputError);
  process.stderr.on("error", () => {});
  removeTemporariesOnSignals();
  try {
    await dispatch(args);
  } catch (error) {
    reportError(error);
  }
}
