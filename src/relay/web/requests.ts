// What a page may post, checked. No message quotes it, since it may be a password.
import { isRecord } from "../../model/index.js";
import { checkInput } from "../../scene/input.js";
import { type Keystroke, type PageRequests, TAKERS } from "./protocol.js";

function oneLine<Input>(given: unknown, input: Input): Input {
  if (isRecord(given) && typeof given.content === "string" && /[\r\n]/.test(given.content))
    throw new TypeError("Send one line at a time");
  return input;
}

function isKeystroke(given: unknown): given is Keystroke {
  const [[name = "", value] = [], another] = isRecord(given) ? Object.entries(given) : [];
  return !another && ["key", "text", "paste"].includes(name) && typeof value === "string";
}

export const READERS: { [Path in keyof PageRequests]: (body: unknown) => PageRequests[Path] } = {
  "/answer"(body) {
    const input = oneLine(body, checkInput(body));
    const { question } = body as { question?: unknown };
    if (typeof question === "number") return { ...input, question };
    throw new TypeError('An answer needs the id of its "question"');
  },
  "/line"(body) {
    const { content, taker: given } = isRecord(body) ? body : ({} as Record<string, unknown>);
    oneLine(body, checkInput({ type: "text", content }));
    const taker = TAKERS.find((one) => one === given);
    if (taker) return { content: content as string, taker };
    throw new TypeError(`A line needs its "taker", one of ${TAKERS.join(", ")}`);
  },
  "/keys"(body) {
    if (Array.isArray(body) && body.every(isKeystroke)) return body;
    throw new TypeError('Keys are a list of { "key" }, { "text" } or { "paste" }');
  },
};
