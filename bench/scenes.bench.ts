import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Emulator } from "ghostspec";
import { CompositeScene, loadScenes, traceScene } from "ghostspec/scene";
import { spawnPty } from "../src/pty/index.js";
import { writeRecording } from "../src/recording/writer.js";
import { interleave, milliseconds, report, scaled } from "./measure.js";

const directory = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));
const CLI = join(import.meta.dirname, "../dist/lib/cli.js");

/** A shell that runs commands, shows progress and asks questions. */
function recordShell(count: number): string {
  const size = { columns: 80, rows: 24, scrollback: 500 };
  const emulator = new Emulator(size);
  const steps = [
    "$ ",
    "make\r\n",
    "building\r\n".repeat(9),
    "10%",
    "\r90%",
    "\r\nOK? [y/N] ",
    "y\r\n",
  ];
  function* frames() {
    for (let index = 0; index < count; index++) {
      emulator.write(steps[index % steps.length] ?? "");
      yield { type: "frame" as const, index, time: index, snapshot: emulator.snapshot() };
    }
  }
  const path = join(directory, `${count}.dump`);
  writeRecording(path, { ...size, framesOnly: true }, frames());
  emulator.close();
  return path;
}

async function tracing(): Promise<void> {
  const side = (count: number) => {
    const path = recordShell(count);
    return async () => {
      const trace = await traceScene(new CompositeScene(await loadScenes(["builtin"])), path);
      const asked = trace.filter(({ state }) => state === "prompt(question)").length;
      if (asked < count / 7 - 1) throw new Error(`only ${asked} questions were found`);
    };
  };
  const times = await interleave(
    { "1,000": side(scaled(1000)), "10,000": side(scaled(10_000)) },
    5,
  );
  const growth = times["10,000"] / times["1,000"] / 10;
  report(
    "trace: time a snapshot, 10,000 against 1,000",
    growth,
    { atMost: 1.3 },
    milliseconds(times),
  );
}

/** Runs a command on a pseudo-terminal, as a user's terminal would, and counts what arrives. */
function inTerminal(command: string[], atLeast: number): Promise<void> {
  let received = 0;
  return new Promise((resolve, reject) => {
    spawnPty({
      command,
      cwd: directory,
      env: { PATH: process.env.PATH ?? "" },
      columns: 80,
      rows: 24,
      onData: (chunk) => {
        received += chunk.length;
      },
      onExit: ({ code }) =>
        code === 0 && received >= atLeast
          ? resolve()
          : reject(new Error(`${command.join(" ")} exited ${code} after ${received} bytes`)),
    });
  });
}

async function passThrough(): Promise<void> {
  const block = Array.from({ length: scaled(10_000) }, (_, line) =>
    `${line} `.padEnd(40 + (line % 39), "text "),
  ).join("\n");
  const file = openSync(join(directory, "big.txt"), "w");
  let size = 0;
  while (size < 50e6) size += writeSync(file, `${block}\n`);
  closeSync(file);
  // As little as a Node program can do, with the user's terminal as raw as exec makes it.
  writeFileSync(
    join(directory, "bare.cjs"),
    `require("child_process").execFileSync("stty", ["raw"], { stdio: "inherit" });
    require(${JSON.stringify(createRequire(import.meta.url).resolve("node-pty"))})
      .spawn("cat", ["big.txt"], { encoding: null })
      .onData((chunk) => process.stdout.write(chunk));`,
  );
  const node =
    (...args: string[]) =>
    () =>
      inTerminal([process.execPath, ...args], size);
  const times = await interleave(
    {
      bare: node("bare.cjs"),
      socket: node(CLI, "exec", "--socket", "s", "cat", "big.txt"),
      dump: node(CLI, "exec", "--socket", "s", "--dump", "d", "cat", "big.txt"),
    },
    3,
  );
  const { bare, socket, dump } = times;
  report(
    "cat 50 MB: exec with scenes and a socket, against bare",
    socket / bare,
    { atMost: 2 },
    milliseconds({ exec: socket, bare }),
  );
  report(
    "cat 50 MB: the same with a dump too",
    dump / bare,
    { atMost: 2 },
    milliseconds({ exec: dump, bare }),
  );
}

try {
  await tracing();
  await passThrough();
} finally {
  rmSync(directory, { recursive: true, force: true });
}
