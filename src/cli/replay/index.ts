import { setImmediate, setTimeout } from "node:timers/promises";
import { InvalidArgumentError } from "commander";
import type { Recording } from "../../recording/index.js";
import { playback } from "../../recording/playback.js";
import { defineCommand } from "../define-command.js";
import { warn } from "../errors.js";
import { openRecording } from "../open-recording.js";
import { outputClosed, write } from "../output.js";
import { idleLimitOption } from "../time-option.js";
import { ReplayTerminal } from "./terminal.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

function speedOption(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 2 or 0.5.");
}

/** Always gives the event loop a turn, so that keys and signals are seen during a flood. */
async function until(due: number, signal?: AbortSignal): Promise<void> {
  await setImmediate();
  while (performance.now() < due && !signal?.aborted) {
    const delay = Math.min(LONGEST_TIMER_MS, due - performance.now());
    await setTimeout(delay, null, { signal }).catch(() => {});
  }
}

interface Options {
  speed: number;
  idleLimit?: number;
}

async function play(recording: Recording, options: Options): Promise<void> {
  const { speed, idleLimit = recording.header.idleLimit ?? Infinity } = options;
  const terminal = process.stdout.isTTY ? new ReplayTerminal() : null;
  const { columns: width, rows: height } = process.stdout;
  let { columns, rows } = recording.header;
  try {
    let [due, previous] = [performance.now(), recording.start];
    for (const event of playback(recording)) {
      if (event.type === "resize") {
        [columns, rows] = [Math.max(columns, event.columns), Math.max(rows, event.rows)];
      }
      // With no reader there is nothing to wait for, but damage further on must still be found.
      if (event.type !== "output" || (outputClosed.aborted && !terminal)) continue;
      due += Math.min(idleLimit, event.time - previous) / speed;
      previous = event.time;
      await until(due, terminal?.stopped);
      if (terminal?.stopped.aborted) break;
      await (terminal ? terminal.show(event.data) : write(event.data));
    }
  } finally {
    await terminal?.close();
  }
  if (terminal && (columns > width || rows > height)) {
    warn(`the recording needs ${columns}x${rows}, and this terminal is ${width}x${height}`);
  }
}

export const run = defineCommand("replay", (command) =>
  command
    .argument("<file>", "a ghostspec dump, a haruna dump or an asciicast")
    .option("--speed <factor>", "2 is twice as fast", speedOption, 1)
    .addOption(idleLimitOption())
    .addHelpText("after", "\nPress q or Ctrl+C to stop.")
    .action(async (file: string, options: Options) => {
      await play(await openRecording(file), options);
    }),
);
