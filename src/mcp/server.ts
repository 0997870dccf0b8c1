// The calls of the command as MCP tools. The sessions live in this process, and end with it.
import { once } from "node:events";
import { resolve } from "node:path";
import { CallError, type CallOf } from "../remote/calls.js";
import { formatReply } from "../remote/format.js";
import { Host } from "../remote/host.js";
import type { Reply } from "../remote/reply.js";
import { fromJsonSchema, McpServer, serveStdio } from "./sdk.js";
import { TOOLS, type ToolName } from "./tools.js";

const TRANSCRIPT_LINES = 200;

type Arguments = Record<string, unknown>;
type Ask = (call: object) => Promise<Reply>;
type Content = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

export interface McpOptions {
  version: string;
  /** Asks for a session's content, and writes it in the format that the path names. */
  save(call: Omit<CallOf<"save">, "as">, ask: Ask): Promise<Reply>;
  signal: AbortSignal;
}

function inputCall(given: Arguments): object {
  const [[verb, value] = [], another] = Object.entries(given);
  if (!verb || another)
    throw new CallError("give one of type, press, paste, click, scroll and resize");
  if (typeof value === "string") return { verb, text: value };
  return Array.isArray(value) ? { verb, keys: value } : { verb, ...(value as object) };
}

function use(tool: ToolName, args: Arguments, ask: Ask, { save }: McpOptions): Promise<Reply> {
  const { name = "default", ...given } = args;
  const path = (value: unknown): string | undefined =>
    value === undefined ? value : resolve(String(value));
  switch (tool) {
    case "open": {
      const places = { cwd: path(given.cwd ?? "."), workspace: path(given.workspace) };
      return ask({
        verb: tool,
        name,
        command: [],
        ...given,
        ...places,
        inherited: { ...process.env },
      });
    }
    case "input":
      return ask({ name, ...inputCall(given) });
    case "show":
      if (given.as === "sessions") return ask({ verb: "list", name });
      return ask({
        verb: tool,
        name,
        ...given,
        as: given.as === "png" ? "snapshot" : given.as,
        lines: TRANSCRIPT_LINES,
      });
    case "save":
      return save(
        { verb: tool, name: String(name), ...given, path: resolve(String(given.path)) },
        ask,
      );
    default:
      return ask({ verb: tool, name, ...given });
  }
}

async function contentOf({ snapshot, warnings = [], ...reply }: Reply): Promise<Content[]> {
  const lines = [
    reply.error ?? formatReply(reply).trimEnd(),
    ...warnings.map((one) => `warning: ${one}`),
  ];
  const text: Content = { type: "text", text: lines.join("\n") || "nothing" };
  if (!snapshot) return [text];
  const { renderPng } = await import("../render/index.js");
  const data = Buffer.from(await renderPng(snapshot, { scale: 1 })).toString("base64");
  return [text, { type: "image", data, mimeType: "image/png" }];
}

/** Serves on stdin and stdout, until stdin ends. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const host = new Host({ more: 'show with as: "transcript"' });
  const handle = serveStdio(() => {
    const server = new McpServer({ name: "ghostspec", version: options.version });
    for (const [tool, { description, schema }] of Object.entries(TOOLS)) {
      const inputSchema = fromJsonSchema<Arguments>(JSON.parse(JSON.stringify(schema)));
      server.registerTool(tool, { description, inputSchema }, async (args, { mcpReq }) => {
        const ask: Ask = (call) => host.answer(call, { signal: mcpReq.signal });
        const reply = await use(tool as ToolName, args, ask, options);
        return { content: await contentOf(reply), isError: reply.error !== undefined };
      });
    }
    return server;
  });
  const { stdin } = process;
  await Promise.race([
    once(stdin, "end"),
    once(stdin, "close"),
    once(options.signal, "abort"),
  ]).catch(() => {});
  await host.closeAll();
  await handle.close();
}
