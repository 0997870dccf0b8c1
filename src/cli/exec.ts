import { resolve } from "node:path";
import { Option } from "commander";
import { CommandError } from "../pty/command.js";
import { shellStatus } from "../recording/exit-status.js";
import type { ChannelEntry } from "../relay/channel-entries.js";
import { loadConfig } from "../relay/config.js";
import { type Channel, dumpChannel, exec, socketChannel, webChannel } from "../relay/index.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { checkDumpName } from "./dump-name.js";
import { reportError, warn } from "./errors.js";
import { onOutputError } from "./output.js";
import { refuseSameFile } from "./same-file.js";
import { configuredScenes } from "./scenes.js";
import { keepUrl, keptUrls } from "./web-urls.js";

interface Options {
  config?: string;
  dump?: string;
  socket?: string;
  web?: true;
  webPort?: number;
  webReadOnly?: true;
  webUrls?: true;
}

/** Those that end Node as they ended the child, and leave no core file of ours. */
const RAISED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"];

/** A flag replaces the config's channels of its kind, but leaves the web channel its settings. */
function withFlags(configured: ChannelEntry[], options: Options): ChannelEntry[] {
  const flagged = (["dump", "socket"] as const).flatMap((name): ChannelEntry[] =>
    options[name] === undefined ? [] : [{ name, path: resolve(options[name]) }],
  );
  if (options.web) {
    const web = configured.find((entry) => entry.name === "web");
    const { webPort: port = web?.port, webReadOnly: readOnly = web?.readOnly } = options;
    flagged.push({ name: "web", port, readOnly });
  }
  return [...configured.filter(({ name }) => options[name] === undefined), ...flagged];
}

function listedWebChannel(
  settings: { port?: number; readOnly?: boolean },
  command: string[],
): Channel {
  let forget = (): void => {};
  const onListening = (url: string): void => {
    console.error(`ghostspec: live at ${url}`);
    try {
      forget = keepUrl(url, command);
    } catch (error) {
      warn(`--web-urls will not list this page: ${(error as Error).message}`);
    }
  };
  const channel = webChannel({ port: settings.port, readOnly: settings.readOnly, onListening });
  const stop = (): ReturnType<NonNullable<Channel["stop"]>> => {
    forget();
    return channel.stop?.();
  };
  return { ...channel, stop };
}

function listUrls(): void {
  const lines = keptUrls();
  if (lines.length === 0) throw new Error("No ghostspec exec of yours is serving a page");
  process.stdout.write(lines.join(""));
}

function channelFor(entry: ChannelEntry, command: string[]): Channel {
  if (entry.name === "web") return listedWebChannel(entry, command);
  const { name, ...settings } = entry;
  return name === "dump" ? dumpChannel(settings) : socketChannel(settings);
}

async function relay(command: string[], options: Options): Promise<void> {
  if (options.dump !== undefined) {
    // The dump is emptied as the program starts, before it could read the file.
    for (const word of command) refuseSameFile(word, options.dump, "command's file");
    checkDumpName("exec", options.dump);
  }
  const config = await loadConfig(options.config);
  // A dump starts last, so that a run which another channel refuses leaves an earlier one alone.
  const channels = withFlags(config.channels(warn), options)
    .sort((one, other) => Number(one.name === "dump") - Number(other.name === "dump"))
    .map((entry) => channelFor(entry, command));
  const scenes = channels.length > 0 ? await configuredScenes(config, "exec", command) : [];
  const { terminal } = config;
  // A failed write is told only once the program has left the terminal.
  let unwritten: NodeJS.ErrnoException | undefined;
  process.stdout.removeAllListeners("error").on("error", (error) => {
    unwritten ??= error;
  });
  const { code, signal } = await exec({ command, scenes, channels, terminal, onWarning: warn });
  await new Promise((flushed) => process.stdout.write("", flushed));
  if (unwritten) onOutputError(unwritten);
  if (signal && RAISED.includes(signal)) process.kill(process.pid, signal);
  // A timer in a user's scene must not keep the shell waiting.
  process.exit(shellStatus(code, signal));
}

export const run = defineCommand("exec", (command) =>
  command
    .usage("[options] -- <command> [arguments...]")
    .argument("[command...]", "a program and its arguments")
    .option("--config <file>", "instead of the nearest .ghostspec.yml or .haruna.yml")
    .option("--dump <file>", "record the run")
    .option("--socket <path>", "send events to, and take answers from, a Unix socket")
    .option("--web", "show the run, and take answers, on a page at 127.0.0.1")
    .addOption(
      new Option("--web-port <n>", "the page's port (default: a free one)")
        .argParser(wholeNumberOption(0, 65_535))
        .implies({ web: true }),
    )
    .addOption(new Option("--web-read-only", "a page that takes no answers").implies({ web: true }))
    .option("--web-urls", "print the URL of each page that is being served, and run nothing")
    .passThroughOptions()
    .action(async (words: string[], options: Options) => {
      if (options.webUrls && words.length > 0) command.error("error: --web-urls takes no command");
      if (options.webUrls) return listUrls();
      if (words.length === 0) command.error("error: missing required argument 'command'");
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
