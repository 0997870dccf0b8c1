import { Command, CommanderError, InvalidArgumentError } from "commander";
import { EXIT, note } from "./errors.js";

/** Runs a command with the arguments after its name. It fails by throwing or by `process.exitCode`. */
export type Run = (args: string[], summary: string) => Promise<void>;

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
