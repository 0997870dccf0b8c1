import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { browserAsset, policyFor } from "../../web/browser-assets.js";
import { foreignRequest, listenLocally, PRIVATE_HEADERS } from "../../web/local-server.js";
import { MAX_ANSWER_BYTES } from "../channel.js";
import type { PageRequests } from "./protocol.js";
import { READERS } from "./requests.js";

const METHODS = new Map([
  ["/", "GET"],
  ["/events", "GET"],
  ...Object.keys(READERS).map((path) => [path, "POST"] as const),
]);
/** How long the end of a run waits for pages to read their last update, in milliseconds. */
const GOODBYE_TIMEOUT = 500;

export interface Routes {
  /** Takes over a response whose headers are sent. */
  watch(response: ServerResponse): void;
  /** `null` makes the server read-only. */
  actions: { [Path in keyof PageRequests]: (body: PageRequests[Path]) => Promise<void> } | null;
}

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** It holds nothing of the program's: all of that arrives as data. */
function pageMarkup(): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ghostspec</title>
<link rel="icon" href="data:,">
<style>${browserAsset("live.css").text}</style>
</head>
<body>
<noscript>This live terminal needs JavaScript.</noscript>
<script>${browserAsset("live.js").text}</script>
</body>
</html>
`;
}

function begin(response: ServerResponse, status: number, type: string): ServerResponse {
  return response.writeHead(status, {
    ...PRIVATE_HEADERS,
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": `${policyFor("live")}; connect-src 'self'; frame-ancestors 'none'`,
    // No idle connection is left for the end of the run to wait on.
    connection: "close",
  });
}

async function readBody<Body>(
  request: IncomingMessage,
  read: (body: unknown) => Body,
): Promise<Body> {
  if (!(Number(request.headers["content-length"]) <= MAX_ANSWER_BYTES)) {
    throw new Refusal(413, `An answer needs a Content-Length of at most ${MAX_ANSWER_BYTES}`);
  }
  try {
    return read(await json(request));
  } catch (error) {
    // A syntax error would quote the answer, which may be a password.
    const message = error instanceof SyntaxError ? "The answer is not JSON" : undefined;
    throw new Refusal(400, message ?? (error as Error).message);
  }
}

/** Serves the live page to whoever has its token. */
export class WebServer {
  readonly #token = randomBytes(24).toString("hex");
  readonly #routes: Routes;
  readonly #server: Server;

  constructor(routes: Routes) {
    this.#routes = routes;
    this.#server = createServer((request, response) => {
      this.#route(request, response).catch((error: Error) => {
        if (response.headersSent) return void response.destroy();
        const status = error instanceof Refusal ? error.status : 500;
        begin(response, status, "text/plain").end(error.message);
      });
    });
  }

  /** Resolves to the page's URL, with the token. */
  async listen(port: number, onError: (error: Error) => void): Promise<string> {
    // A build that lacks the page should fail now, and not at a request.
    policyFor("live");
    const url = await listenLocally(this.#server, port);
    this.#server.on("error", onError);
    return `${url}?token=${this.#token}`;
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.#server.closeAllConnections(), GOODBYE_TIMEOUT);
    await new Promise((closed) => this.#server.close(closed));
    clearTimeout(timer);
  }

  #hasToken(query: string | undefined): boolean {
    const given = Buffer.from(new URLSearchParams(query).get("token") ?? "");
    return given.length === this.#token.length && timingSafeEqual(given, Buffer.from(this.#token));
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const foreign = foreignRequest(request.headers);
    if (foreign) throw new Refusal(403, foreign.message);
    const [path = "", query] = (request.url ?? "").split("?");
    if (!this.#hasToken(query)) {
      throw new Refusal(403, "Open the whole URL that ghostspec printed for this run.");
    }
    const method = METHODS.get(path);
    if (!method) throw new Refusal(404, "There is nothing at this address.");
    if (request.method !== method) {
      response.setHeader("allow", method);
      throw new Refusal(405, `Use ${method}.`);
    }
    if (path === "/") begin(response, 200, "text/html").end(pageMarkup());
    else if (path === "/events") this.#routes.watch(begin(response, 200, "text/event-stream"));
    else await this.#act(path as keyof PageRequests, request, response);
  }

  async #act<Path extends keyof PageRequests>(
    path: Path,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { actions } = this.#routes;
    if (!actions) throw new Refusal(403, "This view is read-only");
    await actions[path](await readBody(request, READERS[path])).catch((error: Error) => {
      throw new Refusal(409, error.message);
    });
    begin(response, 204, "text/plain").end();
  }
}
