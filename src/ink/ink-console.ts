import { Writable } from "node:stream";
import type { ReactNode } from "react";
import type { Terminal } from "../session/index.js";
import type { InkParts } from "./load-ink.js";

type Output = "stdout" | "stderr";

/**
 * Streams whose text goes above an Ink app's frame. Ink's own `patchConsole` does the like, but it
 * takes the spec's calls too, and breaks the console when two apps end in the wrong order.
 */
export class InkConsole {
  readonly stdout = this.#stream("stdout");
  readonly stderr = this.#stream("stderr");
  readonly #ink: InkParts;
  readonly #terminal: Terminal;
  #writers: Record<Output, { write(text: string): unknown }>;

  constructor(ink: InkParts, terminal: Terminal) {
    this.#ink = ink;
    this.#terminal = terminal;
    this.#writers = terminal;
  }

  /** Only a component can reach Ink's writers, so the app is rendered inside one. */
  around(children: ReactNode): ReactNode {
    return this.#ink.react.createElement(this.#Root, { children });
  }

  readonly #Root = ({ children }: { children: ReactNode }): ReactNode => {
    const { useStdout, useStderr, react } = this.#ink;
    this.#writers = { stdout: useStdout(), stderr: useStderr() };
    react.useLayoutEffect(
      () => () => {
        this.#writers = this.#terminal;
      },
      [],
    );
    return children;
  };

  #stream(name: Output): Writable {
    const stream = new Writable({
      write: (chunk, _, done) => {
        this.#writers[name].write(String(chunk));
        done();
      },
    });
    return Object.assign(stream, {
      isTTY: true,
      getColorDepth: () => this.#terminal[name].getColorDepth(),
    });
  }
}
