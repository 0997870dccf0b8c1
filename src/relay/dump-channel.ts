import { once } from "node:events";
import { createWriteStream, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { openAnew, writeFileAtomically } from "../files/atomic-write.js";
import { FileError, onFile } from "../files/errors.js";
import { refuseOtherKind } from "../files/own-kind.js";
import { unlessThrown } from "../files/unless.js";
import { checkOptional, checkOptionNames, gridOf } from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import { DUMP } from "../recording/kinds.js";
import { allowedEnvironment, RecordingWriter } from "../recording/writer.js";
import { Secrets } from "../secrets/index.js";
import { OutputScan } from "../secrets/stream.js";
import { type Channel, type ChannelFrame, type ChannelHost, DEFAULT_DUMPS } from "./channel.js";

const BUFFER_BYTES = 4 * 1024 * 1024;

/** Records the run. The disk is written to in the background, so a slow one holds nothing up. */
class DumpChannel implements Channel {
  readonly name = "dump";
  readonly #path: string;
  readonly #secrets = new Secrets();
  readonly #scan = new OutputScan();
  #sawSecret = false;
  #typed: Iterable<string> = [];
  #file: Writable | undefined;
  #writer: RecordingWriter | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  start({ command, columns, rows, scrollback, typedSecrets = new Set() }: ChannelHost): void {
    this.#typed = typedSecrets;
    const fd = openPrivately(this.#path);
    keepFromGit(dirname(this.#path));
    // Each later call asks the stream for its error.
    const file = createWriteStream("", { fd, highWaterMark: BUFFER_BYTES }).on("error", () => {});
    const environment = allowedEnvironment(process.env);
    const terminal = { columns, rows, scrollback, environment, startedAt: Date.now() };
    const header = { ...terminal, command: this.#secrets.maskData(command) };
    this.#file = file;
    this.#writer = new RecordingWriter((bytes) => void file.write(bytes), header);
  }

  receive({ snapshot }: ChannelFrame) {
    this.#sawSecret ||= this.#secrets.spans(gridOf(snapshot)).length > 0;
    this.#writer?.frame(snapshot);
    return this.#room();
  }

  output(data: Uint8Array, time: number) {
    this.#sawSecret ||= this.#scan.finds(this.#secrets.search, data);
    this.#writer?.write({ type: "output", time, data });
    return this.#room();
  }

  resize(columns: number, rows: number, time: number): void {
    this.#writer?.write({ type: "resize", time, columns, rows });
  }

  exit(status: ExitStatus, time: number): void {
    this.#writer?.write({ type: "exit", time, ...status });
  }

  /** A recording that was given up early is sealed too: it is true as far as it goes. */
  async stop(): Promise<void> {
    const file = this.#file;
    if (!file) return;
    this.#writer?.close();
    if (!file.closed) await new Promise((resolve) => file.end().once("close", resolve));
    this.#throwIfFailed();
    const typed = [...this.#typed];
    if (!this.#sawSecret && typed.length === 0) return;
    this.#secrets.addValues(typed);
    const { maskDump } = await import("../secrets/dump.js");
    const dump = onFile(this.#path, "read", () => readFileSync(this.#path));
    writeFileAtomically(this.#path, maskDump(dump, this.#secrets));
  }

  /** Holds the next call back while the disk is behind. */
  #room(): Promise<void> | undefined {
    this.#throwIfFailed();
    if (!this.#file?.writableNeedDrain) return;
    const resume = (): void => this.#throwIfFailed();
    return once(this.#file, "drain").then(resume, resume);
  }

  #throwIfFailed(): void {
    onFile(this.#path, "write", () => {
      if (this.#file?.errored) throw this.#file.errored;
    });
  }
}

/** Only its owner may read it, since it holds whatever the terminal showed. */
function openPrivately(path: string): number {
  const existing = onFile(path, "write", () => statSync(path, { throwIfNoEntry: false }));
  // Opening a pipe that nobody reads would never return.
  if (existing && !existing.isFile() && !existing.isDirectory()) {
    throw new FileError(path, "it is not a regular file");
  }
  refuseOtherKind(path, DUMP);
  return openAnew(path, 0o600);
}

/** The default directory fills with whatever was on the screen, which `git add .` must not take. */
function keepFromGit(directory: string): void {
  if (!`/${directory}`.endsWith(`/${DEFAULT_DUMPS}`)) return;
  const rules = `/${basename(directory)}/\n/.gitignore\n`;
  // One that is there is the user's, and no other failure is worth losing the recording for.
  unlessThrown(() => writeFileSync(join(directory, "../.gitignore"), rules, { flag: "wx" }));
}

/** Writes to `path`, or else to a new file in `dir` that is named after the time. */
export function dumpChannel(options: { path?: string; dir?: string } = {}): Channel {
  checkOptionNames("dumpChannel", options, ["path", "dir"]);
  const { path, dir = DEFAULT_DUMPS } = options;
  checkOptional("path", path, "string");
  checkOptional("dir", dir, "string");
  const time = new Date().toISOString().replace(/[:.]/g, "-");
  return new DumpChannel(path ?? join(dir, `${time}-${process.pid}.dump`));
}
