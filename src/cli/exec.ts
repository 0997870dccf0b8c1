import { resolve } from "node:path";
import { CommandError } from "../pty/command.js";
import { shellStatus } from "../recording/exit-status.js";
import { type ChannelEntry, loadConfig } from "../relay/config.js";
import { dumpChannel, exec, socketChannel } from "../relay/index.js";
import { defineCommand } from "./define-command.js";
import { checkDumpName } from "./dump-name.js";
import { reportError, warn } from "./errors.js";
import { refuseSameFile } from "./same-file.js";
import { configuredScenes } from "./scenes.js";

interface Options {
  config?: string;
  dump?: string;
  socket?: string;
}

/** Those that end Node as they ended the child, and leave no core file of ours. */
const RAISED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"];
const CHANNELS = { dump: dumpChannel, socket: socketChannel };

async function relay(command: string[], options: Options): Promise<void> {
  if (options.dump !== undefined) {
    checkDumpName("exec", options.dump);
    // The dump is emptied as the program starts, before it could read the file.
    for (const word of command) refuseSameFile(word, options.dump, "command's file");
  }
  const config = await loadConfig(options.config);
  const flagged = (["dump", "socket"] as const).flatMap((name): ChannelEntry[] =>
    options[name] === undefined ? [] : [{ name, path: resolve(options[name]) }],
  );
  const entries = config.channels(warn).filter(({ name }) => options[name] === undefined);
  const channels = [...entries, ...flagged].map(({ name, ...settings }) =>
    CHANNELS[name](settings),
  );
  const scenes = channels.length > 0 ? await configuredScenes(config, "exec", command) : [];
  const { terminal } = config;
  // The program's status is the one to give, whatever becomes of the output.
  process.stdout.removeAllListeners("error").on("error", () => {});
  const { code, signal } = await exec({ command, scenes, channels, terminal, onWarning: warn });
  await new Promise((flushed) => process.stdout.write("", flushed));
  if (signal && RAISED.includes(signal)) process.kill(process.pid, signal);
  // A timer in a user's scene must not keep the shell waiting.
  process.exit(shellStatus(code, signal));
}

export const run = defineCommand("exec", (command) =>
  command
    .usage("[options] -- <command> [arguments...]")
    .argument("<command...>", "a program and its arguments")
    .option("--config <file>", "instead of the nearest .ghostspec.yml or .haruna.yml")
    .option("--dump <file>", "record the run")
    .option("--socket <path>", "send events to, and take answers from, a Unix socket")
    .passThroughOptions()
    .action(async (words: string[], options: Options) => {
      try {
        await relay(words, options);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        reportError(error);
        // As a shell has it.
        process.exitCode = error.missing ? 127 : 126;
      }
    }),
);
