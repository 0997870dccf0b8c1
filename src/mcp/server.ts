// The calls of the command as MCP tools. The sessions live in this process, and end with it.
import { once } from "node:events";
import { fieldsOf } from "../files/unless.js";
import type { Request } from "../remote/calls.js";
import { Host } from "../remote/host.js";
import type { Reply } from "../remote/reply.js";
import { Pages } from "./content.js";
import { requestOf } from "./requests.js";
import { fromJsonSchema, McpServer, type ServerContext, serveStdio } from "./sdk.js";
import { TOOLS, type ToolName } from "./tools.js";

type Ask = (call: Request) => Promise<Reply>;

/** Clients give up on a call that is silent for long, often a minute. */
const PROGRESS_INTERVAL = 1000;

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

/** Tells a client that asked for progress that a call goes on. Returns the way to stop. */
function reportProgress({ _meta, notify }: ServerContext["mcpReq"]): () => void {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress, message: "Waiting for the program" };
    notify({ method: "notifications/progress", params }).catch(() => {});
  }, PROGRESS_INTERVAL);
  return () => clearInterval(timer);
}

/** Serves on stdin and stdout, until either closes. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const host = new Host({ more: 'show with as: "transcript"' });
  const pages = new Pages();
  const handle = serveStdio(() => {
    const server = new McpServer({ name: "ghostspec", version: options.version });
    for (const [tool, { schema, ...about }] of Object.entries(TOOLS)) {
      const inputSchema = fromJsonSchema(JSON.parse(JSON.stringify(schema)), UNCHECKED);
      server.registerTool(tool, { ...about, inputSchema }, async (args, { mcpReq }) => {
        const ask: Ask = (call) => host.answer(call, { signal: mcpReq.signal });
        if (tool === "show" && fieldsOf(args).as === "rest") return { content: pages.next() };
        const request = requestOf(tool as ToolName, args);
        const stop = reportProgress(mcpReq);
        const reply = await (tool === "save" ? options.save(request, ask) : ask(request)).finally(
          stop,
        );
        return { content: await pages.contentOf(reply), isError: reply.error !== undefined };
      });
    }
    return server;
  });
  const { stdin, stdout } = process;
  await Promise.race([
    once(stdin, "end"),
    once(stdin, "close"),
    // It also rejects on an error, which is how a write finds that its reader has gone.
    once(stdout, "close"),
    once(options.signal, "abort"),
  ]).catch(() => {});
  await host.closeAll();
  await handle.close();
}
