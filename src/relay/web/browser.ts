import type { ServerResponse } from "node:http";
import type { PageMessage, PageUpdate } from "./protocol.js";

export type PageState = Omit<PageUpdate, "messages"> & { messages: PageMessage[] };

/** How long a page that has lost its connection waits before it tries again, in milliseconds. */
const RETRY_DELAY = 1000;

/** One page's stream of server-sent events. While it is not read, nothing piles up for it. */
export class Browser {
  readonly #response: ServerResponse;
  readonly #state: () => PageState;
  #known = new Set<number>();
  #behind = false;

  constructor(response: ServerResponse, state: () => PageState) {
    this.#response = response;
    this.#state = state;
    response.write(`retry: ${RETRY_DELAY}\n\n`);
    response.on("drain", () => this.#behind && this.update());
    this.update();
  }

  update(): void {
    this.#behind = this.#response.writableNeedDrain;
    if (!this.#behind && !this.#response.writableEnded) this.#response.write(this.#event());
  }

  /** Sends the last state, however far behind the page is. */
  end(): void {
    this.#response.end(this.#event());
  }

  disconnect(): void {
    this.#response.destroy();
  }

  #event(): string {
    const state = this.#state();
    const known = this.#known;
    this.#known = new Set(state.messages.map(({ id }) => id));
    const messages = state.messages.map((message) =>
      known.has(message.id) ? message.id : message,
    );
    return `data: ${JSON.stringify({ ...state, messages } satisfies PageUpdate)}\n\n`;
  }
}
