// What every web server of ours has in common: only this machine can connect to it, and no page
// from another site can use a browser on this machine to reach it.
import { once } from "node:events";
import type { IncomingHttpHeaders, Server } from "node:http";
import type { AddressInfo } from "node:net";

export const LOOPBACK = "127.0.0.1";
/** Any port, so that a tunnel works. A rebound DNS name is what must be kept out. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

/** For every response: nothing is guessed at, cached, or told to the next site. */
export const PRIVATE_HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

/** Why a request must be refused with 403, or `null` if it is from our own page or from no page. */
export function foreignRequest({
  host = "",
  origin,
}: IncomingHttpHeaders): { title: string; message: string } | null {
  if (!OWN_HOST.test(host)) {
    const message = "This server answers to 127.0.0.1 and localhost only.";
    return { title: "Wrong host", message };
  }
  if (origin === undefined || origin.toLowerCase() === `http://${host.toLowerCase()}`) return null;
  return { title: "Wrong origin", message: "This server answers to its own pages only." };
}

/** Resolves to the server's URL. Port 0 takes a free one. */
export async function listenLocally(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `cannot listen on port ${port}: ${code === "EADDRINUSE" ? "it is in use" : code}`,
    );
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
