import { cursorLineIndex, isRegExp, quote, type Snapshot } from "../../model/index.js";
import type { SceneConfig } from "../contract.js";
import { endIndex, firstIndex, lineEnd, lineStart, rowAt, rowsBetween, textOf } from "./rows.js";

/** `$`, and the prompts that bash, zsh, fish and sh come with, also in a virtual environment. */
const STOCK_PROMPT =
  /^(?:\$|(?:\(\S+\) )?(?:[$#%]|[A-Za-z][\w.-]*[$#%]|\[?[\w.-]+@[\w.-]+[: ][^$#%>]*[$#%>](?<!\d%)|[\w.-]+:\S+ [\w.-]+\$)(?= |$))/;
/** bash's `> `, and zsh's, which first names what is open. */
const CONTINUATION =
  /^(?:(?:for|foreach|while|until|repeat|select|if|then|else|elif|elif-then|case|function|cond|math|array|subsh|cursh|pipe|errpipe|cmdand|cmdor|quote|dquote|bquote|cmdsubst|mathsubst|braceparam|heredocd?) ?)*>(?: |$)/;
const OPENS_A_BLOCK =
  /(?:\\|\||&&)$|<<|[({`]|\[\[|(?:^|[;|&] *)(?:for|foreach|while|until|repeat|select|if|case|function)\b/m;

/** A command on the screen, from its prompt to the row before `end`. */
export interface CommandLine {
  start: number;
  end: number;
  text: string;
}

/** Finds prompts, and reads what was typed at them. */
export class PromptReader {
  readonly #prompt: RegExp;
  readonly #prefix: RegExp | null;
  readonly #continuation: RegExp | null;

  constructor(config: Partial<SceneConfig>) {
    this.#prompt = patternOf(config, "prompt") ?? STOCK_PROMPT;
    this.#prefix = patternOf(config, "promptPrefix");
    this.#continuation = patternOf(config, "continuation");
  }

  /** The command that holds the visible cursor. `known` is where a prompt was last seen. */
  atCursor(snapshot: Snapshot, known?: number): CommandLine | null {
    if (!snapshot.cursor.visible) return null;
    const cursor = cursorLineIndex(snapshot);
    const current = known === undefined ? null : this.commandAt(snapshot, known);
    if (current && current.start <= cursor && cursor < current.end) return current;

    const top = Math.max(firstIndex(snapshot), cursor - snapshot.rows);
    for (let start = cursor; start >= top; start--) {
      const command = this.#hasPrefix(snapshot, start) ? this.commandAt(snapshot, start) : null;
      if (command) return cursor < command.end ? command : null;
      const continues = (this.#continuation ?? CONTINUATION).test(rowAt(snapshot, start).text);
      if (!continues && lineStart(snapshot, start) === start) break;
    }
    return null;
  }

  commandAt(snapshot: Snapshot, start: number): CommandLine | null {
    if (start < firstIndex(snapshot) || start >= endIndex(snapshot)) return null;
    const { text: row } = rowAt(snapshot, start);
    let end = lineEnd(snapshot, start);
    const first = withoutRightPrompt(snapshot, start, end);
    // Snapshots drop the space that ends a prompt, but a pattern may well include it. One with a
    // long path in it ends on a later row.
    const forms = [row, `${row} `, ...(lineStart(snapshot, start) === start ? [`${first} `] : [])];
    if (!forms.some((form) => this.#prompt.test(form))) return null;
    let text = after(this.#prompt, `${first} `)?.trim() ?? "";
    while (end < endIndex(snapshot) && (this.#continuation || isUnfinished(text))) {
      const next = lineEnd(snapshot, end);
      const line = `${textOf(rowsBetween(snapshot, end, next))} `;
      const more = after(this.#continuation ?? CONTINUATION, line);
      if (more === null) break;
      text += `\n${more.trimEnd()}`;
      end = next;
    }
    return { start, end, text };
  }

  /** The first row of a prompt, its prefix line included. */
  topOf(snapshot: Snapshot, command: CommandLine): number {
    return this.#prefix ? this.#prefixStart(snapshot, command.start) : command.start;
  }

  #hasPrefix(snapshot: Snapshot, start: number): boolean {
    return (
      !this.#prefix ||
      this.#prefix.test(textOf(rowsBetween(snapshot, this.#prefixStart(snapshot, start), start)))
    );
  }

  #prefixStart(snapshot: Snapshot, start: number): number {
    // zsh wraps the row before a prompt, so the prefix may begin on any row of its line.
    const top = lineStart(snapshot, start - 1);
    for (let from = start - 1; from > top && from > start - snapshot.rows; from--) {
      if (this.#prefix?.test(textOf(rowsBetween(snapshot, from, start)))) return from;
    }
    return top;
  }
}

function patternOf(config: Partial<SceneConfig>, name: string): RegExp | null {
  const value = config[name];
  if (value === undefined || value === null) return null;
  if (isRegExp(value)) return new RegExp(value.source, value.flags.replace(/[gy]/g, ""));
  if (typeof value !== "string") {
    throw new TypeError(`${name} of the shell scene must be a regular expression in a string`);
  }
  try {
    return new RegExp(value);
  } catch (error) {
    const reason = (error as Error).message.split(": ").at(-1);
    throw new SyntaxError(`${name} of the shell scene, ${quote(value)}, is invalid: ${reason}`);
  }
}

function after(pattern: RegExp, line: string): string | null {
  const match = pattern.exec(line) ?? pattern.exec(line.trimEnd());
  return match && line.slice(match.index + match[0].length);
}

/** zsh's RPROMPT ends one cell short of the edge. */
function withoutRightPrompt(snapshot: Snapshot, start: number, end: number): string {
  const text = textOf(rowsBetween(snapshot, start, end));
  const gap = text.lastIndexOf("   ");
  return gap > 0 && rowAt(snapshot, start).width === snapshot.cols - 1 ? text.slice(0, gap) : text;
}

/** Tells a continuation prompt from output that happens to begin with `>`. */
function isUnfinished(command: string): boolean {
  const bare = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, "_");
  return /['"]/.test(bare) || OPENS_A_BLOCK.test(bare);
}
