/** Names the environment variables that a saved spec takes its secrets from. */
export class Variables {
  readonly #names = new Map<string, string>();

  get names(): string[] {
    return [...new Set(this.#names.values())];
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
