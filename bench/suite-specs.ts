// One spec for each of five real programs, written once for any tool that can drive a terminal.
import { Session, type SessionOptions } from "ghostspec";

export interface Driver {
  /** A RegExp is matched against each row. */
  waitFor(pattern: string | RegExp): Promise<unknown>;
  type(text: string): Promise<void>;
  press(key: "Enter" | "Escape" | "Down"): Promise<void>;
}

export interface Spec {
  command: [string, ...string[]];
  environment?: Record<string, string>;
  /** Its output has this once it is ready for the first key. */
  ready: string;
  /** Each waits last for text that only the right keys, in the right order, can have made. */
  run(terminal: Driver): Promise<void>;
}

export const SPECS = {
  bash: {
    command: ["bash", "--norc", "--noprofile"],
    environment: { PS1: "ready> ", HISTFILE: "" },
    ready: "ready>",
    async run(terminal) {
      await terminal.waitFor("ready>");
      await terminal.type("echo $((6*7))");
      await terminal.press("Enter");
      await terminal.waitFor(/^42$/);
    },
  },
  vim: {
    command: ["vim", "--clean", "-n"],
    ready: "~",
    async run(terminal) {
      await terminal.waitFor(/^~/);
      for (const word of ["one", "two", "three", "four", "five"]) {
        await terminal.type(`o${word}`);
        await terminal.press("Escape");
      }
      await terminal.type(":%j");
      await terminal.press("Enter");
      await terminal.waitFor(/^one two three four five$/);
    },
  },
  fzf: {
    command: ["sh", "-c", 'echo "chose $(seq 1000 | fzf)"; read end'],
    ready: "1000/1000",
    async run(terminal) {
      await terminal.waitFor("1000/1000");
      await terminal.type("777");
      await terminal.waitFor(/ 1\/1000/);
      await terminal.press("Enter");
      await terminal.waitFor(/^chose 777$/);
    },
  },
  "Node's REPL": {
    command: [process.execPath],
    environment: { NODE_REPL_HISTORY: "" },
    ready: "> ",
    async run(terminal) {
      await terminal.waitFor(/^>/);
      await terminal.type("let answer = 6 * 7");
      await terminal.press("Enter");
      await terminal.type("console.log('is', answer)");
      await terminal.press("Enter");
      await terminal.waitFor(/^is 42$/);
    },
  },
  "an Ink menu": {
    command: [process.execPath, `${import.meta.dirname}/ink-menu.mjs`],
    // ghostspec withholds CI by itself. With it, Ink 6 would paint nothing.
    environment: { CI: "false" },
    ready: "apple",
    async run(terminal) {
      await terminal.waitFor("> apple");
      for (let count = 0; count < 3; count++) await terminal.press("Down");
      await terminal.press("Enter");
      await terminal.waitFor("chose date");
    },
  },
} satisfies Record<string, Spec>;

export function inGhostspec(
  { command, environment, run }: Spec,
  options: SessionOptions = {},
): Promise<void> {
  return Session.open({ command, environment, ...options }, run);
}
