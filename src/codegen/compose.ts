// Turns a journal into the steps of a test.
import { isDeepStrictEqual } from "node:util";
import { defined } from "../files/unless.js";
import { gridOf, type Snapshot } from "../model/index.js";
import { describeExit } from "../session/index.js";
import { fileChecks } from "./files.js";
import type { FileChange, History, Password, Privacy, Turn } from "./history.js";
import { Inference, type Inferred } from "./infer.js";
import type { Check, WrittenStep } from "./steps.js";
import type { Variables } from "./variables.js";
import type { Volatile } from "./volatile.js";

/** A check gets this many times as long as the program took, when that is above the deadline. */
const SLOWNESS = 4;
const LONGEST_TIMEOUT = 600_000;
const MAX_FILES = 30;
const MAX_EXACT_OUTPUT = 400;

export interface Context {
  privacy: Privacy;
  volatile: Volatile;
  variables: Variables;
  deadline: number;
  files: FileChange[];
  /** For what the person who saves must know of the test. */
  warn(warning: string): void;
}

interface Move extends Turn {
  before: Snapshot | undefined;
  /** The screen before that one. */
  earlier: Snapshot | undefined;
  /** The program failed where a check did, so what it showed is the fault and not the result. */
  crashed?: boolean;
}

/** What a turn typed, with Enter as a newline. */
function typedBy({ input }: Turn): string | undefined {
  if (input?.type !== undefined) return input.type;
  return input?.press && /^(enter|return)$/i.test(input.press.join()) ? "\n" : undefined;
}

function endsAtCursor({ before, after }: Move, typed: string): boolean {
  const { cursor, texts } = gridOf(after);
  const line = texts[cursor.row] ?? "";
  const moved = !!before && !isDeepStrictEqual(gridOf(before).cursor, cursor);
  const last = [...typed].at(-1) ?? "";
  // A field that draws its own cursor hides the real one.
  if (after.cursor.visible) return moved && (last === " " || line.includes(last));
  const old = before ? gridOf(before).texts : [];
  return (
    last === " " ||
    texts.some((text, row) => text.split(last).length > (old[row] ?? "").split(last).length)
  );
}

class Composer {
  readonly #context: Context;
  readonly #inference: Inference;

  constructor(context: Context) {
    this.#context = context;
    this.#inference = new Inference(context.volatile, context.privacy);
  }

  steps({ turns, exit }: History): WrittenStep[] {
    const moves: Move[] = [];
    for (const turn of turns) {
      // Named first, since an earlier step may spell the same password out.
      if (turn.input?.password) this.#secret(turn.input.password);
      const last = moves.at(-1);
      const input = last && this.#merged(last, turn);
      if (input)
        moves[moves.length - 1] = { ...turn, input, before: last.before, earlier: last.earlier };
      else moves.push({ ...turn, before: last?.after, earlier: last?.before });
    }
    const final = moves.at(-1);
    if (final) final.crashed = !!exit && exit.code !== 0 && final.failed.length > 0;
    const steps = moves.flatMap((move) => [...this.#inputs(move), ...this.#checks(move)]);
    const files = this.#files();
    if (!exit && files.length === 0 && !moves.some((move) => this.#tellsOfProgram(move))) {
      throw new Error(
        "the program has shown nothing that a test could expect, beyond an echo of the input",
      );
    }
    const { warn } = this.#context;
    for (const { checks, failed } of moves) {
      if (!this.#isStorable([checks, failed])) warn("a check names a secret, so it is left out");
      for (const check of failed.filter((one) => this.#isStorable(one))) {
        warn(
          `the check ${JSON.stringify(check)} failed and is kept, so the test fails until it holds. ` +
            "If it was a slip, delete it from the file",
        );
      }
    }
    return [...steps, ...this.#ending(exit, moves.at(-1)), ...files];
  }

  #ending(exit: History["exit"], last: Move | undefined): WrittenStep[] {
    const ending = exit && (exit.signal ?? exit.code ?? true);
    if (!exit || ending === null || last?.checks.some((check) => check.exit === ending)) return [];
    const isExpected = !last?.crashed;
    const isAccepted = last?.checks.some((check) => check.exit) || last?.input?.kill === ending;
    if (ending !== 0 && !isAccepted) {
      const verdict = isExpected ? "expects that, and what it printed" : "does not expect that";
      this.#context.warn(`the program ${describeExit(exit)}, and the test ${verdict}`);
    }
    return isExpected ? [{ expect: defined({ exit: ending, timeout: this.#timeout(last) }) }] : [];
  }

  #files(): WrittenStep[] {
    const { files, volatile, privacy, warn } = this.#context;
    if (files.length > MAX_FILES)
      warn(`${files.length} files have changed, and the test expects only the first ${MAX_FILES}`);
    return files
      .slice(0, MAX_FILES)
      .flatMap((change) => fileChecks(change, volatile, privacy))
      .map((check) => ({ expect: check }));
  }

  /** The terminal echoes for any program, so a test of the echo alone could not fail. */
  #tellsOfProgram(move: Move): boolean {
    if (move.input?.run) return true;
    if ([...move.checks, ...move.failed].some((check) => this.#isStorable(check))) return true;
    const { checks, weak } = this.#infer(move);
    return checks.length > 0 && !weak;
  }

  /** One input for two, unless something worth checking came between them. */
  #merged(last: Move, next: Turn): WrittenStep | undefined {
    if (last.checks.length + last.failed.length > 0 || !last.input || !next.input) return undefined;
    const [typed, more] = [typedBy(last), typedBy(next)];
    if (typed !== undefined && more !== undefined && !typed.endsWith("\n")) {
      const goesOn = !more.startsWith("\n") && endsAtCursor(last, typed);
      const isQuiet = (): boolean => {
        const { checks, weak } = this.#infer(last);
        return weak || checks.length === 0;
      };
      return goesOn || isQuiet() ? { type: typed + more } : undefined;
    }
    if (last.input.press && next.input.press && this.#infer(last).checks.length === 0) {
      return { press: [...last.input.press, ...next.input.press] };
    }
    if (last.input.scroll && next.input.scroll) {
      const [one, other] = [last.input.scroll, next.input.scroll];
      const isSame = one.direction === other.direction && isDeepStrictEqual(one.at, other.at);
      if (!isSame || one.modifiers || other.modifiers) return undefined;
      return { scroll: { ...one, count: (one.count ?? 1) + (other.count ?? 1) } };
    }
    return undefined;
  }

  #infer({ input, crashed, ...screens }: Move): Inferred {
    if (crashed) return { checks: [], weak: false };
    // The marks that stand for a password would tell its length, and `run` checks itself.
    if (input?.password || input?.run) return { checks: [], weak: false };
    const typed = input?.type ?? input?.paste;
    return this.#inference.infer({ ...screens, typed: typed ?? "" });
  }

  #timeout(move: Move | undefined): number | undefined {
    const wanted = Math.ceil((SLOWNESS * (move?.took ?? 0)) / 1000) * 1000;
    return wanted > this.#context.deadline ? Math.min(wanted, LONGEST_TIMEOUT) : undefined;
  }

  #checks(move: Move): WrittenStep[] {
    const own = [...move.checks, ...move.failed].filter((check) => this.#isStorable(check));
    const isSame = (a: Check, b: Check): boolean =>
      isDeepStrictEqual(
        defined({ ...a, timeout: undefined }),
        defined({ ...b, timeout: undefined }),
      );
    const inferred = this.#infer(move).checks.filter(
      (check) => !own.some((one) => isSame(one, check)),
    );
    return [...own, ...inferred].map((check) => ({
      expect: defined({ ...check, timeout: check.timeout ?? this.#timeout(move) }),
    }));
  }

  #isStorable(value: unknown): boolean {
    if (typeof value === "string") return this.#context.privacy.storable(value) === value;
    return (
      typeof value !== "object" || Object.values(value ?? {}).every((one) => this.#isStorable(one))
    );
  }

  /** A secret comes from a variable, so that the spec still runs: a password alone, or all the text. */
  #typing(text: string, step: WrittenStep): WrittenStep[] {
    if (this.#isStorable(text)) return [step];
    const { variables, privacy } = this.#context;
    const body = text.replace(/\n$/, "");
    const split = variables.split(body);
    const isApart = split.every((piece) => typeof piece !== "string" || this.#isStorable(piece));
    const pieces = isApart ? split : [variables.standIn(body, privacy.storable(body))];
    const steps = pieces.map((piece) =>
      typeof piece === "string" ? { type: piece } : { secret: piece.variable },
    );
    return body === text ? steps : [...steps, { press: ["Enter"] }];
  }

  #secret({ value, variable = "PASSWORD" }: Password): WrittenStep[] {
    return value ? [{ secret: this.#context.variables.nameFor(value, variable) }] : [];
  }

  #inputs(move: Move): WrittenStep[] {
    const { input } = move;
    if (!input) return [];
    if (input.password) return this.#secret(input.password);
    if (input.type !== undefined)
      return input.type === "\n" ? [{ press: ["Enter"] }] : this.#typing(input.type, input);
    if (input.paste !== undefined) return this.#typing(input.paste, input);
    if (input.run) {
      const { command, code, output } = input.run;
      const run = defined({
        command,
        code: code || undefined,
        output: this.#output(String(output)),
        timeout: this.#timeout(move),
      });
      if (this.#isStorable(command)) return [{ run }];
      const typed = `${command}\n`;
      return [
        ...this.#typing(typed, input),
        ...this.#checks({ ...move, checks: [], failed: [], input: { type: typed } }),
      ];
    }
    if (this.#isStorable(input)) return [input];
    throw new Error(`a ${Object.keys(input)[0]} step names a secret, so no spec can hold it`);
  }

  #output(output: string): string | { contains: string } | undefined {
    const { volatile, privacy } = this.#context;
    const isExact = output.length <= MAX_EXACT_OUTPUT && volatile.isSteady(output);
    if (isExact && this.#isStorable(output)) return output;
    const [contains] = privacy
      .storable(output)
      .split("\n")
      .slice(-20)
      .flatMap((line) => this.#inference.phrasesOf(line))
      .filter((phrase) => output.includes(phrase) && /[\p{L}\p{N}]/u.test(phrase))
      .sort((a, b) => b.length - a.length);
    return contains === undefined ? undefined : { contains };
  }
}

export const composeSteps = (history: History, context: Context): WrittenStep[] =>
  new Composer(context).steps(history);
