import { createServer, type IncomingMessage } from "node:http";
import { unlessThrown } from "../../files/unless.js";
import { Recording } from "../../recording/index.js";
import { renderHtml } from "../../render/html.js";
import { browserAsset, policyFor } from "../../web/browser-assets.js";
import { foreignRequest, listenLocally, PRIVATE_HEADERS } from "../../web/local-server.js";
import { capturePage } from "./capture-page.js";
import type { Item, Library } from "./library.js";
import { errorPage, indexPage, itemPage, playerFrame } from "./pages.js";

const pagePolicy = (): string =>
  `default-src 'none'; script-src ${browserAsset("viewer.js").hash}; style-src 'unsafe-inline'; img-src data:; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
/** The player's script handles recorded text, so it gets no origin from which to read the rest. */
const PLAYER_SANDBOX =
  "frame-ancestors 'self'; sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox";

interface Reply {
  status: number;
  body: string;
  policy?: string;
}

const refusal = (status: number, title: string, message: string): Reply => ({
  status,
  body: errorPage(title, message),
});

async function playerPage({ manifest, blob }: Item, snap = 0): Promise<string | null> {
  const playable = (manifest.kind === "recording" ? [manifest] : manifest.snaps)[snap];
  if (!playable) return null;
  const recording = await Recording.fromBytes(await blob(playable.recording), manifest.name);
  const title = "label" in playable ? playable.label : manifest.name;
  return renderHtml(recording, { title, chapters: playable.chapters });
}

async function contentOf(item: Item, cursor?: number, snap?: number): Promise<string | null> {
  const { manifest } = item;
  if (manifest.kind === "capture") return capturePage(item, manifest, cursor, snap);
  // Checked here too, so that damage is this page's error and not only its frame's.
  await item.blob(manifest.recording);
  return itemPage(item, playerFrame(item, manifest.name));
}

async function route(
  library: Library,
  { method, headers, url = "" }: IncomingMessage,
): Promise<Reply> {
  const foreign = foreignRequest(headers);
  if (foreign) return refusal(403, foreign.title, foreign.message);
  if (method !== "GET" && method !== "HEAD") return refusal(405, "Read only", "Use GET.");
  const [path = "", query] = url.split("?");
  const parameters = new URLSearchParams(query);
  const numbers = new Map<string, number>();
  for (const name of ["page", "cursor", "snap"].filter((name) => parameters.has(name))) {
    const value = parameters.get(name) ?? "";
    if (!/^\d{1,9}$/.test(value)) return refusal(400, "Bad request", `${name} is a whole number.`);
    numbers.set(name, Number(value));
  }

  const [, id, player] = /^\/items\/([^/]+)(\/player)?$/.exec(path) ?? [];
  const name = id && unlessThrown(() => decodeURIComponent(id));
  const item = name ? await library.load(name) : null;
  let body: string | null = null;
  if (path === "/") body = await indexPage(library, numbers.get("page") ?? 1);
  else if (item && player) body = await playerPage(item, numbers.get("snap"));
  else if (item) body = await contentOf(item, numbers.get("cursor"), numbers.get("snap"));
  if (body === null) return refusal(404, "Not found", "There is nothing at this address.");
  return { status: 200, body, policy: player && `${policyFor("player")}; ${PLAYER_SANDBOX}` };
}

/** Serves until the process ends, and resolves to its URL. */
export async function startViewer(
  library: Library,
  port: number,
  onError: (message: string) => void,
): Promise<string> {
  const server = createServer(async (request, response) => {
    const { status, body, policy } = await route(library, request).catch((error: Error): Reply => {
      onError(error.message);
      return refusal(500, "The item cannot be read", error.message);
    });
    response.writeHead(status, {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policy ?? pagePolicy(),
      ...PRIVATE_HEADERS,
      allow: "GET, HEAD",
    });
    response.end(body);
  });
  return listenLocally(server, port);
}
