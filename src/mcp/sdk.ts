// The part of the SDK that we use. The build puts it in a file of its own, so users install none of it.

export type { ServerContext } from "@modelcontextprotocol/server";
export { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
export { serveStdio } from "@modelcontextprotocol/server/stdio";
