import type { ServerResponse } from "node:http";
import { checkWholeNumber, type Snapshot } from "../../model/index.js";
import type { ExitStatus } from "../../pty/index.js";
import { readFilm } from "../../render/film.js";
import { checkOptions } from "../../render/options.js";
import type { Timeline } from "../../render/timeline.js";
import type { SceneInput } from "../../scene/index.js";
import { type Channel, type ChannelFrame, type ChannelHost, MAX_CLIENTS } from "../channel.js";
import { Browser, type PageState } from "./browser.js";
import { MessageLog } from "./message-log.js";
import { Questions } from "./questions.js";
import { WebServer } from "./server.js";

export interface WebChannelOptions {
  /** On 127.0.0.1. The default, 0, takes a free one. */
  port?: number;
  /** Shows the program, and refuses every answer. */
  readOnly?: boolean;
  /** Is given the page's URL, with its token, before the program starts. The default prints it. */
  onListening?: (url: string) => void;
}

function blankSnapshot({ columns, rows }: ChannelHost): Snapshot {
  const cursor = { x: 0, y: 0, visible: true };
  const blank = { lines: [""], cursor, alternate: false, linesOffset: 0, timestamp: 0 };
  return { ...blank, cols: columns, rows };
}

/** One run of a program, as its pages see it. */
class LiveView {
  readonly server: WebServer;
  readonly #host: ChannelHost;
  readonly #readOnly: boolean;
  readonly #browsers = new Set<Browser>();
  readonly #log = new MessageLog();
  readonly #questions = new Questions();
  #snapshot: Snapshot;
  /** Made from the snapshot only if a page wants it. */
  #screen: Timeline | undefined;
  #indicator: string | null = null;
  #ending: string | null = null;

  constructor(host: ChannelHost, readOnly: boolean) {
    this.#host = host;
    this.#readOnly = readOnly;
    this.#snapshot = blankSnapshot(host);
    this.server = new WebServer({
      watch: (response) => this.#watch(response),
      actions: readOnly
        ? null
        : {
            "/answer": ({ question, ...input }) => this.#answer(question, input),
            "/line": ({ content, taker }) => this.#questions.enter(content, taker, host),
            "/keys": (keys) => host.press(keys),
          },
    });
  }

  take(frame: ChannelFrame): void {
    this.#snapshot = frame.snapshot;
    this.#screen = undefined;
    this.#questions.take(frame);
    for (const event of frame.events) {
      this.#log.take(event);
      if (event.type === "indicator_changed") this.#indicator = event.active ? event.text : null;
      if (event.type === "scene_state_changed" && event.state === null) this.#indicator = null;
    }
    for (const browser of this.#browsers) browser.update();
  }

  end(ending: string): Promise<void> {
    this.#ending = ending;
    for (const browser of this.#browsers) browser.end();
    this.#browsers.clear();
    return this.server.close();
  }

  async #answer(question: number, input: SceneInput): Promise<void> {
    await this.#questions.answer(question, input, this.#host);
    for (const browser of this.#browsers) browser.update();
  }

  #watch(response: ServerResponse): void {
    const [oldest] = this.#browsers;
    if (oldest && this.#browsers.size >= MAX_CLIENTS) {
      this.#browsers.delete(oldest);
      oldest.disconnect();
    }
    const browser = new Browser(response, () => this.#state());
    this.#browsers.add(browser);
    response.on("close", () => this.#browsers.delete(browser));
  }

  #state(): PageState {
    this.#screen ??= readFilm("webChannel", this.#snapshot).timeline;
    const running = this.#ending === null;
    return {
      command: this.#host.command.join(" "),
      readOnly: this.#readOnly,
      screen: this.#screen,
      messages: this.#log.messages,
      asked: running ? this.#questions.asked : null,
      taker: this.#questions.taker,
      indicator: running ? this.#indicator : null,
      ending: this.#ending,
    };
  }
}

function describeEnding(status: ExitStatus | undefined): string {
  if (!status) return "Stopped";
  return status.signal ? `Ended by ${status.signal}` : `Exited with code ${status.code}`;
}

/** A page on 127.0.0.1 with the live screen, the scenes' messages and the waiting question. */
export function webChannel(options: WebChannelOptions = {}): Channel {
  checkOptions("webChannel", options, {
    port: "number",
    readOnly: "boolean",
    onListening: "function",
  });
  const { port = 0, readOnly = false } = options;
  const { onListening = (url) => console.error(`ghostspec: live at ${url}`) } = options;
  checkWholeNumber("port", port, 0, 65_535);
  let view: LiveView | undefined;
  let status: ExitStatus | undefined;
  return {
    name: "web",
    async start(host) {
      status = undefined;
      view = new LiveView(host, readOnly);
      const onError = (error: Error): void => host.warn(`The web channel: ${error.message}`);
      onListening(await view.server.listen(port, onError));
    },
    receive: (frame) => view?.take(frame),
    exit(exitStatus) {
      status = exitStatus;
    },
    stop: () => view?.end(describeEnding(status)),
  };
}
