// Each call of a session starts a process, so this file and its imports stay small: Node's own
// parser stands in for commander, and all the work is the server's.
import { formatReply } from "../../remote/format.js";
import type { Reply } from "../../remote/reply.js";
import { type ClientOptions, Connection, sendCall } from "../../remote/socket/client.js";
import { sessionDirectory } from "../../remote/socket/directory.js";
import { EXIT, note, UsageError, warn } from "../errors.js";
import { print, write } from "../output.js";
import { version } from "../version.js";
import { type CommandLine, parseRequest } from "./arguments.js";

async function answer({ call, file }: CommandLine, client: ClientOptions): Promise<Reply> {
  if (call.verb === "attach" && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new UsageError("attach needs a terminal. Without one, use show, type and press");
  }
  const ask = async (sent = call): Promise<Reply> => {
    const connection = await sendCall(sent, client);
    if (!(connection instanceof Connection)) return connection;
    try {
      if (call.verb !== "attach") return await connection.receive();
      return await (await import("./attach.js")).attach(connection);
    } finally {
      connection.close();
    }
  };
  if (file === undefined) return ask();
  const { savePicture, saveSession } = await import("./files.js");
  return call.verb === "save" ? saveSession(call, ask) : savePicture(file, await ask());
}

export async function run(args: string[]): Promise<void> {
  const directory = sessionDirectory();
  if (args[0] === "--serve") return (await import("./server.js")).runServer(directory);
  const options = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined);
  let reply: Reply;
  try {
    const request = await parseRequest(args);
    if (!request) return;
    const server = [process.execPath, process.argv[1] as string, "session", "--serve"] as const;
    reply = await answer(request, { directory, version: version(), server });
  } catch (error) {
    if (!options.includes("--json")) throw error;
    reply = {
      error: (error as Error).message,
      ...(error instanceof UsageError && { usage: true }),
    };
  }
  const { usage, ...told } = reply;
  if (options.includes("--json")) await print(JSON.stringify(told));
  else if (reply.error === undefined) await write(formatReply(reply));
  for (const warning of reply.warnings ?? []) warn(warning);
  if (reply.error === undefined) return;
  note(`ghostspec: ${reply.error}`);
  process.exitCode = usage ? EXIT.usage : EXIT.failure;
}
