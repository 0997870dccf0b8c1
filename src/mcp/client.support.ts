import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { CLI } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { PATIENCE } from "../remote/sessions.support.js";

/** The SDK's own client, on the built command in a directory of its own. */
export async function connected() {
  const cwd = scratchDirectory();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: CLI[0], args: [CLI[1], "mcp"], cwd }));
  onTestFinished(() => client.close());
  const use = (name, args = {}) => client.callTool({ name, arguments: args });
  const text = async (name, args) => {
    const { content, isError } = await use(name, args);
    expect(isError, content[0].text).toBeFalsy();
    const said = content[0].text;
    return said.endsWith("busy") ? `${said}\n${await text("wait", { timeout: PATIENCE })}` : said;
  };
  return { cwd, client, use, text };
}
