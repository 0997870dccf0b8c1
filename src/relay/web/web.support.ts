import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { inTerminal } from "../exec.support.js";

/** Runs `ghostspec` in a terminal, and gives `body` the URL that it prints. */
export function withWeb(args, settings, body) {
  return inTerminal(args, { columns: 120, ...settings }, async (session) => {
    const url = /http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}/;
    await session.waitFor(url);
    await body(url.exec(session.transcript)[0], session);
  });
}

const at = (url, path) => url.replace("/?", `${path}?`);

export async function ask(url, path, { body, ...options } = {}) {
  const sent = request(at(url, path), { method: body ? "POST" : "GET", ...options });
  const [response] = await once(sent.end(body?.type ? JSON.stringify(body) : body), "response");
  return { status: response.statusCode, text: await text(response) };
}

/** A client of the page's stream, which reads only when asked. `until` gives a fitting update. */
export async function watch(url) {
  const [response] = await once(request(at(url, "/events")).end(), "response");
  onTestFinished(() => void response.destroy());
  let lines: AsyncIterator<string>;
  const client = {
    count: 0,
    async until(fits) {
      lines ??= createInterface({ input: response })
        .on("error", () => {})
        [Symbol.asyncIterator]();
      for (;;) {
        const { value, done } = await lines.next();
        if (done) throw new Error("The stream ended");
        if (!value.startsWith("data: ")) continue;
        client.count++;
        const update = JSON.parse(value.slice(6));
        if (fits(update)) return update;
      }
    },
  };
  return client;
}
