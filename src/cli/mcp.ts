import { serveMcp } from "../mcp/server.js";
import { defineCommand } from "./define-command.js";
import { saveSession } from "./session/files.js";
import { endingSignal } from "./session/server.js";
import { version } from "./version.js";

export const run = defineCommand("mcp", (command) =>
  command.action(async () => {
    await serveMcp({ version: version(), save: saveSession, signal: endingSignal() });
    process.exit();
  }),
);
