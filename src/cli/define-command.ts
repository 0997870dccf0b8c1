import { Command, CommanderError, InvalidArgumentError } from "commander";
import { EXIT, note } from "./errors.js";

/** Runs a command with the arguments after its name. It fails by throwing or by `process.exitCode`. */
export type Run = (args: string[], summary: string) => Promise<void>;

/** Commander takes the word after an option for its value, even if it is the next option. */
function refuseFlagsAsValues(command: Command, args: readonly string[]): void {
  for (const inner of command.commands) refuseFlagsAsValues(inner, args);
  const isFlag = (word: string): boolean =>
    command.options.some(({ long, short }) => [long, short].includes(word.split("=")[0]));
  for (const option of command.options.filter(({ required, variadic }) => required && !variadic)) {
    const parse = option.parseArg?.bind(option);
    option.argParser((value: string, earlier: unknown) => {
      const joined = `${option.long}=${value}`;
      if (!isFlag(value) || args.includes(joined)) return parse ? parse(value, earlier) : value;
      throw new InvalidArgumentError(
        `That is an option. Give the value first, or write ${joined}.`,
      );
    });
  }
}

/** A command's `run`, from the arguments, options and action that `define` gives it. */
export function defineCommand(name: string, define: (command: Command) => void): Run {
  return async (args, summary) => {
    const command = new Command(`ghostspec ${name}`)
      .description(summary)
      .exitOverride()
      .configureOutput({
        outputError: (text) => note(text.replace(/^error:/, "ghostspec:").trimEnd()),
      });
    define(command);
    refuseFlagsAsValues(command, args);
    try {
      await command.parseAsync(args, { from: "user" });
    } catch (error) {
      if (!(error instanceof CommanderError)) throw error;
      if (error.exitCode !== 0) process.exitCode = EXIT.usage;
    }
  };
}

/** A parser for an option that takes a whole number. */
export function wholeNumberOption(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

/** A parser for an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
