// The calls of the command as MCP tools. The sessions live in this process, and end with it.
import { once } from "node:events";
import type { Request } from "../remote/calls.js";
import { formatReply } from "../remote/format.js";
import { Host } from "../remote/host.js";
import type { Reply } from "../remote/reply.js";
import { requestOf } from "./requests.js";
import { fromJsonSchema, McpServer, serveStdio } from "./sdk.js";
import { TOOLS, type ToolName } from "./tools.js";

type Ask = (call: Request) => Promise<Reply>;
type Content = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

export interface McpOptions {
  version: string;
  /** Asks for a session's content, and writes it in the format that the path names. */
  save(call: Request, ask: Ask): Promise<Reply>;
  signal: AbortSignal;
}

/** The host validates a call, as it does for the command, so the SDK is to pass everything on. */
const UNCHECKED = {
  getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }),
} as Parameters<typeof fromJsonSchema>[1];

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
    for (const [tool, { schema, ...about }] of Object.entries(TOOLS)) {
      const inputSchema = fromJsonSchema(JSON.parse(JSON.stringify(schema)), UNCHECKED);
      server.registerTool(tool, { ...about, inputSchema }, async (args, { mcpReq }) => {
        const ask: Ask = (call) => host.answer(call, { signal: mcpReq.signal });
        const request = requestOf(tool as ToolName, args);
        const reply = await (tool === "save" ? options.save(request, ask) : ask(request));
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
