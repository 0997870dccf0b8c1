import { escapeRegExp, quote } from "../model/index.js";

export type Piece = string | { variable: string };

/** Names the environment variables that a saved spec takes its secrets from. */
export class Variables {
  readonly #names = new Map<string, string>();

  /** A sentence for each value that only looked like a secret, since nobody would know its name. */
  readonly notes: string[] = [];

  /** `inherited` gives the name of each secret value that the program had in a variable. */
  constructor(private readonly inherited: ReadonlyMap<string, string> = new Map()) {}

  /** As `nameFor`, for a value that redaction found. `masked` may be shown. */
  standIn(value: string, masked: string, wanted = "SECRET"): Piece {
    const isNew = !this.#names.has(value);
    const variable = this.nameFor(value, wanted);
    if (isNew) {
      this.notes.push(
        `${variable} stands for all of ${quote(masked)}. If that is no secret, write it in the file`,
      );
    }
    return { variable };
  }

  get names(): string[] {
    return [...new Set(this.#names.values())];
  }

  /** The text in pieces, with each value that has a name as that variable. */
  split(text: string): Piece[] {
    const values = [...this.#names.keys(), ...this.inherited.keys()].sort(
      (a, b) => b.length - a.length,
    );
    if (values.length === 0) return [text];
    return text
      .split(new RegExp(`(${values.map(escapeRegExp).join("|")})`))
      .map((piece, index) =>
        index % 2
          ? { variable: this.nameFor(piece, this.inherited.get(piece) ?? "SECRET") }
          : piece,
      )
      .filter((piece) => piece !== "");
  }

  /** The same value always has the same name. `wanted` gets a number if another value has it. */
  nameFor(value: string, wanted: string): string {
    let name = this.#names.get(value);
    for (let number = 1; name === undefined; number++) {
      const candidate = number === 1 ? wanted : `${wanted}_${number}`;
      if (!this.names.includes(candidate)) name = candidate;
    }
    this.#names.set(value, name);
    return name;
  }
}
