import { StringDecoder } from "node:string_decoder";
import { splitGraphemes } from "../../emulator/index.js";

export interface LineSink {
  /** Hands bytes to the program, or with `null` ends its input. */
  deliver(bytes: Uint8Array | null): void;
  echo(text: string): void;
  signal(name: NodeJS.Signals): void;
}

const SIGNALS: Record<string, NodeJS.Signals> = {
  "\x03": "SIGINT",
  "\x1c": "SIGQUIT",
  "\x1a": "SIGTSTP",
};

/** Controls echo in caret notation. */
function echoed(text: string): string {
  return text.replace(
    /[\0-\x08\x0b-\x1f]/g,
    (control) => `^${String.fromCharCode(control.charCodeAt(0) + 64)}`,
  );
}

/** What a kernel does with input until raw mode: it echoes, edits, and hands over whole lines. */
export class LineDiscipline {
  readonly #sink: LineSink;
  #decoder: StringDecoder | undefined;
  #line: string[] = [];

  constructor(sink: LineSink) {
    this.#sink = sink;
  }

  receive(bytes: Uint8Array): void {
    this.#decoder ??= new StringDecoder();
    for (const character of this.#decoder.write(bytes)) this.#take(character);
  }

  /** Hands over the unfinished line, as on a switch to raw mode. */
  flush(): void {
    const line = this.#line.join("");
    this.#line = [];
    if (line !== "") this.#sink.deliver(Buffer.from(line));
  }

  #take(character: string): void {
    const line = this.#line;
    const signal = SIGNALS[character];
    if (signal) {
      this.#line = [];
      this.#sink.echo(echoed(character));
      this.#sink.signal(signal);
    } else if (character === "\r" || character === "\n") {
      line.push("\n");
      this.#sink.echo("\n");
      this.flush();
    } else if (character === "\x04") {
      if (line.length === 0) this.#sink.deliver(null);
      this.flush();
    } else if (character === "\x7f") this.#erase(Math.max(0, line.length - 1));
    else if (character === "\x15") this.#erase(0);
    else if (character === "\x17") {
      const wordEnd = line.findLastIndex((typed) => typed !== " ");
      this.#erase(line.lastIndexOf(" ", Math.max(0, wordEnd)) + (wordEnd < 0 ? 0 : 1));
    } else {
      line.push(character);
      this.#sink.echo(echoed(character));
    }
  }

  #erase(from: number): void {
    const erased = echoed(this.#line.splice(Math.max(0, from)).join(""));
    const width = splitGraphemes(erased).reduce((sum, grapheme) => sum + grapheme.width, 0);
    this.#sink.echo("\b \b".repeat(width));
  }
}
