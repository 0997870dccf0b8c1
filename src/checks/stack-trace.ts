import { abbreviate, quote } from "../model/index.js";
import type { Check, Finding } from "./check.js";
import { printedLines, spansOf } from "./output/printed-lines.js";
import { Replay } from "./output/replay.js";
import { plainCommand } from "./output/splitter.js";

/** Each is tried on a line without its indent, or the frame that a program drew around it. */
const SIGNS: [what: string, line: RegExp][] = [
  [
    "a Node stack trace",
    /^(?:(?:at|-) [^()]{1,200} \(|at (?:async )?)(?:node:|file:|\[eval|\S*[\\/]|\S+\.[cm]?[jt]sx?)[^:()]*(?::\D[^:]*)?:\d+:\d+\)?(?: \{)?$/,
  ],
  ["a warning of Node's", /^\(node:\d+\) (?:\[\w+\] )?\w*Warning: /],
  [
    "a Python traceback",
    /Traceback \(most recent call last\)|^File ".+", line \d+|^Fatal Python error: /,
  ],
  ["a warning of Python's", /^\S.*:\d+: [A-Z]\w*Warning: /],
  ["a Go stack trace", /^goroutine \d+ .*\[.+\]:$|^WARNING: DATA RACE$/],
  ["a Rust panic", /\bthread '.*' (?:\(\d+\) )?panicked at /],
  ["a Java stack trace", /^Exception in thread "|^at [\w$./@<>]+\(\w+\.(?:java|kt|scala):\d+\)/],
  [
    "a warning of Java's",
    /\bVM warning: |^WARNING: An? (?:illegal reflective|restricted method|terminally deprecated)/,
  ],
];
/** One quick test, which nearly every line fails. */
const MAY_BE_SIGN = /:\d|raceback|File "|Fatal|goroutine|WARNING|[Ww]arning: |panicked|Exception/;
const MARGIN = /^[\s─-╿|]+|(?<![\s─-╿|])[\s─-╿|]+$/g;
const ADVICE =
  "Catch the error and say what went wrong in the user's words, or mend what the runtime warns of.";

function signIn(printed: string): { what: string; line: string } | undefined {
  if (!MAY_BE_SIGN.test(printed)) return undefined;
  const line = printed.replace(MARGIN, "");
  const [what] = SIGNS.find(([, pattern]) => pattern.test(line)) ?? [];
  return what ? { what, line } : undefined;
}

/** Ink and Rich wrap a trace themselves, and on a narrower screen no line of it is whole. */
const WRAPS_BELOW = 40;
const KEPT_WRAPPED = 4000;
/** A list of places in files is no trace, so it takes this many, and a word of Node's. */
const WRAPPED_FRAMES = 3;

/** The sign in output that has lost its spaces and line ends. */
function wrappedSignIn(text: string): { what: string; line: string } | undefined {
  const [, error] = /╯([\w.]+(?:Error|Exception)):/.exec(text) ?? [];
  if (error) return { what: "a Python traceback", line: error };
  const [...frames] = new Set(text.match(/\.[cm]?[jt]sx?:\d+:\d+\)/g));
  const isTrace = frames.length >= WRAPPED_FRAMES && /file:\/\/|node[:_]/.test(text);
  return isTrace ? { what: "a Node stack trace", line: frames[0] ?? "" } : undefined;
}

const described = (what: string, line: string): string =>
  `${what}: ${quote(abbreviate(line, 100))}`;

export const stackTrace: Check = {
  failsWhen: "any frame, or stderr, held a stack trace or a runtime's warning",
  onByDefault: false,
  start(context) {
    const replay = Replay.of(context);
    const reported = new Set<string>();
    /** Its screen is taken when the rest has been printed, and before it scrolls away. */
    let open: { what: string; line: string; linesLeft: number } | undefined;
    const report = (): void => {
      if (!open) return;
      const { moment } = replay;
      const message = `The screen showed ${described(open.what, open.line)}`;
      const marks = spansOf(moment.screen, open.line);
      context.report({ message, advice: ADVICE, marks, ...moment });
      open = undefined;
    };
    let wrapped = "";
    const lines = printedLines((line) => {
      if (open && --open.linesLeft <= 0) report();
      const sign = signIn(line) ?? (/[:)]/.test(line) ? wrappedSignIn(wrapped) : undefined);
      if (!sign || reported.has(sign.what)) return;
      report();
      reported.add(sign.what);
      open = { ...sign, linesLeft: context.live.emulator.rows / 2 };
    });
    const judge = replay.follow({
      text(text) {
        lines.text(text);
        const isNarrow = context.live.emulator.columns < WRAPS_BELOW;
        wrapped = isNarrow ? (wrapped + text.replace(/\s/g, "")).slice(-KEPT_WRAPPED) : "";
      },
      sequence(sequence) {
        lines.sequence(sequence);
        if (open && sequence.kind === "csi" && plainCommand(sequence) !== "m") report();
      },
      pause(reason) {
        lines.pause(reason);
        report();
      },
    });
    const onStderr = (): Finding[] => {
      const text = context.program.stderr()?.replace(/\x1b\[[\d;:]*m/g, "") ?? "";
      for (const [line] of text.matchAll(/[^\r\n]{1,1000}/g)) {
        const sign = signIn(line);
        if (sign)
          return [{ message: `Stderr holds ${described(sign.what, sign.line)}`, advice: ADVICE }];
      }
      return [];
    };
    return {
      ...judge,
      async findings() {
        await judge.findings?.();
        return onStderr();
      },
    };
  },
};
