import { YamlError, type YamlPosition } from "../../files/yaml-value.js";

export interface Word {
  /** A `time` is what follows `@`, and `json` is a theme. */
  kind: "bare" | "quoted" | "regex" | "json" | "time";
  /** Without its quotes, its slashes or its `@`. */
  text: string;
  position: YamlPosition;
}

const BLANK = /(?:\s+|#.*)/y;
/** A tape has no escapes: text that holds one kind of quote stands in another. */
const FORMS: [Word["kind"], RegExp][] = [
  ["quoted", /"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`/y],
  ["time", /@([\d.]*[a-z]*)/y],
  ["json", /(\{[^{}]*\})/y],
  // A path may begin with a slash too, but does not end with one just after a command that waits.
  ["regex", /(?<=\bWait\S*[ \t]+)\/((?:[^\\/\n]|\\.)*)\//y],
  ["bare", /((?:\w+\+)+["'`#@](?=\s|$)|[^\s"'`@{][^\s"'`@]*)/y],
];

/** The words of a tape, one at a time. A line may hold several commands. */
export class Words {
  readonly #words: Word[] = [];
  #next = 0;

  constructor(text: string, file: string) {
    let [line, lineStart] = [1, 0];
    for (let at = 0; at < text.length; ) {
      const position = { file, line, column: at - lineStart + 1 };
      const matchAt = (pattern: RegExp): RegExpExecArray | null => {
        pattern.lastIndex = at;
        return pattern.exec(text);
      };
      let match = matchAt(BLANK);
      for (const [kind, pattern] of match ? [] : FORMS) {
        match = matchAt(pattern);
        if (!match) continue;
        this.#words.push({ kind, text: match.slice(1).join(""), position });
        break;
      }
      if (!match) throw new YamlError(position, `this ${text[at]} is not closed`);
      if (this.#words.at(-1)?.kind === "bare" && /^[“”‘’]/.test(match[0]))
        throw new YamlError(position, "this is a curly quote. Replace it with a plain one.");
      for (const { index } of match[0].matchAll(/\n/g))
        [line, lineStart] = [line + 1, at + index + 1];
      at += match[0].length;
    }
  }

  take(): Word | undefined {
    return this.#words[this.#next++];
  }

  /** The next word, if it is on the line of the last and passes the test. */
  takeIf(test: (word: Word) => boolean): Word | undefined {
    const word = this.#words[this.#next];
    const sameLine = word?.position.line === this.#words[this.#next - 1]?.position.line;
    return word && sameLine && test(word) ? this.take() : undefined;
  }
}

export function refuse(word: Pick<Word, "position">, cause: string): never {
  throw new YamlError(word.position, cause);
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000 };
const MAX_TIME = 3_600_000;

/** In a tape, a number alone is seconds. */
export function milliseconds(word: Word): number {
  const [, number, unit = "s"] = /^(\d+\.?\d*|\.\d+)(ms|s|m)?$/.exec(word.text) ?? [];
  const time = Math.round(Number(number) * (UNITS[unit] ?? 0));
  return time <= MAX_TIME
    ? time
    : refuse(word, "give a time of up to an hour, such as 2s or 500ms");
}

/** VHS takes Go's expressions, whose flags stand in front. */
export function expression(word: Word): RegExp {
  const [, flags = "", source = ""] = /^(?:\(\?([ims]+)\))?(.*)$/.exec(word.text) ?? [];
  if (/\[:\^?[a-z]+:\]|\\[AzQ]/.test(source))
    refuse(word, "POSIX classes, \\A, \\z and \\Q are not read here. Write \\d, [a-z], ^ or $.");
  try {
    return new RegExp(source, flags + (source.includes("\\p{") ? "u" : ""));
  } catch (error) {
    return refuse(word, (error as Error).message);
  }
}
