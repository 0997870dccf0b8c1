// VHS's tapes, as its documentation describes them. `words` cuts a file up, `settings` reads each
// `Set`, this file reads the commands, and `script` turns them into a demo.
import { resolve } from "node:path";
import { parseKey } from "../../emulator/index.js";
import { readText } from "../../files/text.js";
import { placeOf, type YamlPosition } from "../../files/yaml-value.js";
import { abbreviate, didYouMean, quote } from "../../model/index.js";
import { applySetting, defaultSettings, type Settings } from "./settings.js";
import { expression, milliseconds, refuse, type Word, Words } from "./words.js";

type Doing =
  | { type: "type" | "paste"; text: string; keyTime: number }
  | { type: "press"; keys: string[]; keyTime: number }
  | { type: "sleep"; milliseconds: number }
  | { type: "wait"; scope: "line" | "screen"; pattern: RegExp; timeout: number }
  | { type: "screenshot"; path: string }
  | { type: "hide" | "show" };

export type Command = Doing & { position: YamlPosition; source: string };

export interface Tape {
  path: string;
  settings: Settings;
  environment: Record<string, string>;
  outputs: Word[];
  required: Word[];
  commands: Command[];
  warnings: string[];
}

const MAX_BYTES = 256 * 1024;
const MAX_SOURCES = 100;
const MAX_COUNT = 10_000;
const MAX_KEYS = 100_000;

const KEYS =
  "Backspace Delete Insert Enter Escape Space Tab Up Down Left Right PageUp PageDown Home End".split(
    " ",
  );
const CHORD = /^(?:Ctrl|Alt|Shift)\+/;
/** VHS's terminal sends one byte for each pair, and Ghostty does not. */
const SAME_BYTE: Record<string, string> = {
  "ctrl+m": "Enter",
  "ctrl+i": "Tab",
  "ctrl+[": "Escape",
};

class Reader {
  readonly tape: Tape;
  /** The files that are being read, the outermost first. */
  readonly #open: string[] = [];
  #sources = 0;
  #keys = 0;
  #clipboard: string | undefined;

  constructor(path: string) {
    const lists = { outputs: [], required: [], commands: [], warnings: [] };
    this.tape = { path, settings: defaultSettings(), environment: {}, ...lists };
  }

  read(path: string): void {
    this.#open.push(resolve(path));
    const text = readText(path, MAX_BYTES);
    const [words, lines] = [new Words(text, path), text.split("\n")];
    for (let word = words.take(); word; word = words.take()) {
      const doing = this.#command(word, words);
      if (!doing) continue;
      this.#keys += "keys" in doing ? doing.keys.length : "text" in doing ? doing.text.length : 1;
      if (this.#keys > MAX_KEYS) refuse(word, `a tape may press ${MAX_KEYS} keys`);
      const { position } = word;
      const source = abbreviate((lines[position.line - 1] ?? "").slice(position.column - 1));
      this.tape.commands.push({ ...doing, position, source });
    }
    this.#open.pop();
  }

  #command(name: Word, words: Words): Doing | undefined {
    const { settings, commands } = this.tape;
    const time = words.takeIf(({ kind }) => kind === "time");
    const keyTime = time ? milliseconds(time) : settings.typingSpeed;
    const argument = (what: string): Word =>
      words.takeIf(({ kind }) => kind !== "time") ?? refuse(name, `${name.text} needs ${what}`);
    const text = (): string => {
      const first = words.takeIf(({ kind, text }) => kind === "quoted" || !isCommand(text));
      if (!first) return refuse(name, `${name.text} needs text in quotes`);
      // After text in quotes, a bare word is the next command, even one that is misspelt.
      const goesOn = ({ kind, text }: Word): boolean =>
        kind === "quoted" || (first.kind === "bare" && !isCommand(text));
      const parts = [first.text];
      for (let word = words.takeIf(goesOn); word; word = words.takeIf(goesOn))
        parts.push(word.text);
      return parts.join(" ");
    };
    const count = (): number => {
      const word = words.takeIf(({ kind, text }) => kind === "bare" && /^\d+$/.test(text));
      if (word && Number(word.text) > MAX_COUNT) refuse(word, `a count is at most ${MAX_COUNT}`);
      return Number(word?.text ?? 1);
    };
    if (name.kind !== "bare" || !isCommand(name.text)) {
      const hint = didYouMean(name.text, [...COMMANDS, ...KEYS]);
      refuse(name, `there is no command ${quote(name.text)}.${hint}`);
    }

    switch (name.text) {
      case "Type":
        return { type: "type", text: text(), keyTime };
      case "Copy":
        this.#clipboard = text();
        return;
      case "Paste":
        return {
          type: "paste",
          text: this.#clipboard ?? refuse(name, "Paste needs a Copy before it"),
          keyTime,
        };
      case "Sleep":
        return { type: "sleep", milliseconds: milliseconds(argument("a time")) };
      case "Wait":
      case "Wait+Line":
      case "Wait+Screen": {
        const pattern = words.takeIf(({ kind }) => kind === "regex");
        return {
          type: "wait",
          scope: name.text === "Wait+Screen" ? "screen" : "line",
          pattern: pattern ? expression(pattern) : settings.waitPattern,
          timeout: time ? keyTime : settings.waitTimeout,
        };
      }
      case "Hide":
      case "Show":
        return { type: name.text === "Hide" ? "hide" : "show" };
      case "Screenshot": {
        const path = argument("a file");
        if (!/\.png$/i.test(path.text)) refuse(path, "a screenshot's name ends in .png");
        return { type: "screenshot", path: path.text };
      }
      case "ScrollUp":
      case "ScrollDown":
        this.#warn(name, `${name.text} only pauses, since pictures do not draw the scrollback`);
        return { type: "sleep", milliseconds: count() * keyTime };
      case "Output": {
        const output = argument("a file");
        if (this.#open.length === 1) this.tape.outputs.push(output);
        return;
      }
      case "Require":
        this.tape.required.push(argument("a program"));
        return;
      case "Env":
        this.tape.environment[argument("a name").text] = argument("a name and a value").text;
        return;
      case "Set": {
        const [setting, value] = [argument("a setting"), argument("a setting and its value")];
        const isLate = commands.length > 0 && !/^(?:TypingSpeed|Wait)/.test(setting.text);
        const warning = applySetting(isLate ? defaultSettings() : settings, setting, value);
        if (isLate)
          this.#warn(name, `Set ${setting.text} is ignored after the first command, as in VHS`);
        else if (warning) this.#warn(name, warning);
        return;
      }
      case "Source":
        return void this.#source(argument("a tape"));
      default: {
        const key = SAME_BYTE[name.text.toLowerCase()] ?? name.text;
        try {
          parseKey(key);
        } catch (error) {
          refuse(name, (error as Error).message);
        }
        return { type: "press", keys: Array(count()).fill(key), keyTime };
      }
    }
  }

  #source(word: Word): void {
    if (!word.text.endsWith(".tape")) refuse(word, "a tape's name ends in .tape");
    if (this.#open.includes(resolve(word.text))) refuse(word, `${word.text} leads back to itself`);
    if (++this.#sources > MAX_SOURCES) refuse(word, `a tape may source ${MAX_SOURCES} others`);
    try {
      this.read(word.text);
    } catch (error) {
      if (Object.hasOwn(error as Error, "position")) throw error;
      refuse(word, (error as Error).message);
    }
  }

  #warn({ position }: Word, warning: string): void {
    this.tape.warnings.push(`${placeOf(position)}: ${warning}`);
  }
}

const COMMANDS =
  "Type Copy Paste Sleep Wait Wait+Line Wait+Screen Hide Show Screenshot ScrollUp ScrollDown Output Require Env Set Source".split(
    " ",
  );

const isCommand = (word: string): boolean =>
  COMMANDS.includes(word) || KEYS.includes(word) || CHORD.test(word);

/** Paths in a tape are relative to the working directory, as VHS has them. */
export function readTape(path: string): Tape {
  const reader = new Reader(path);
  reader.read(path);
  return reader.tape;
}
