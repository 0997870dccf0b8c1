import type { Keystroke, PageRequests } from "../protocol.js";

/** So that the longest run of keys still fits in a request. */
const MAX_BATCH = 200;
const OFFLINE = "ghostspec cannot be reached, so this may not have been sent.";

let queue: Promise<unknown> = Promise.resolve();
let batch: { keys: Keystroke[]; sent: Promise<void> } | null = null;

async function post(path: string, body: unknown): Promise<void> {
  const response = await fetch(`${path}${location.search}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    // Under the page's own policy, some browsers would give "null" as the origin.
    referrerPolicy: "same-origin",
  }).catch(() => {
    throw new Error(OFFLINE);
  });
  if (!response.ok) throw new Error(await response.text());
}

/** Requests go one at a time, since several at once may arrive in any order. */
function inTurn(request: () => Promise<void>): Promise<void> {
  const done = queue.then(request);
  queue = done.catch(() => {});
  return done;
}

export function send<Path extends "/answer" | "/line">(
  path: Path,
  body: PageRequests[Path],
): Promise<void> {
  batch = null;
  return inTurn(() => post(path, body));
}

/** Keys that are pressed while a request is under way share the next one. */
export function press(key: Keystroke): Promise<void> {
  if (!batch || batch.keys.length >= MAX_BATCH) {
    const keys: Keystroke[] = [];
    const sent = inTurn(() => {
      if (batch?.keys === keys) batch = null;
      return post("/keys", keys);
    });
    batch = { keys, sent };
  }
  batch.keys.push(key);
  return batch.sent;
}
