// What one call of `ghostspec session` costs, beside an empty Node and tuistory's command.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { interleave, milliseconds, report, scaled } from "./measure.js";
import { loadTuistory } from "./peers.js";

const PEER = resolve("bench/peers/node_modules/tuistory");
const VITE = [process.execPath, resolve("node_modules/create-vite/index.js")];

/** tuistory kills whatever holds its port. */
async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}

await loadTuistory();
const { bin } = JSON.parse(readFileSync(join(PEER, "package.json"), "utf8"));
const directory = mkdtempSync("/tmp/gs-");
const env = {
  PATH: process.env.PATH,
  HOME: directory,
  GHOSTSPEC_SESSION_DIR: join(directory, "sockets"),
  TUISTORY_PORT: await freePort(),
};

function node(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: directory,
    env,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return stdout;
}

const ours = (...args: string[]): string => node(resolve("dist/lib/cli.js"), "session", ...args);
const theirs = (...args: string[]): string => node(join(PEER, bin.tuistory ?? bin), ...args);

/** Makes the calls, and checks that their replies told of each thing that the task needs. */
function task(side: typeof ours, calls: string[][]): { bytes: number; calls: number } {
  const replies = calls.map((args) => side(...args)).join("");
  for (const wanted of ["Project name", "Select a framework", "Select a variant", "SvelteKit"]) {
    if (!replies.includes(wanted)) throw new Error(`No reply had ${wanted}:\n${replies}`);
  }
  return { bytes: Buffer.byteLength(replies), calls: calls.length };
}

try {
  ours("open", "--", "bash", "--norc");
  theirs("-s", "shell", "--background", "--cols", "80", "--rows", "24", "--", "bash", "--norc");
  const times = await interleave(
    {
      "node -e 0": () => node("-e", "0"),
      press: () => ours("press", "a"),
      show: () => ours("show"),
      "tuistory press": () => theirs("-s", "shell", "press", "a"),
      "tuistory snapshot": () => theirs("-s", "shell", "snapshot", "--trim"),
    },
    scaled(21),
  );
  const empty = times["node -e 0"];
  report(
    "A key and its reply, over node -e 0",
    times.press / empty,
    { atMost: 2 },
    milliseconds(times),
  );
  report("The screen, over node -e 0", times.show / empty, { atMost: 2 });
  report("tuistory's key, over ours", times["tuistory press"] / times.press, { atLeast: 1 });
  report("tuistory's screen, over ours", times["tuistory snapshot"] / times.show, { atLeast: 1 });
  ours("close");

  const own = task(ours, [
    ["open", "--", ...VITE],
    ["type", "shop\\n"],
    ["choose", "Svelte"],
  ]);
  // Its actions print no screen, so each question costs a look.
  const looks = (text: string): string[][] => [
    ["wait", text, "--timeout", "20000"],
    ["snapshot", "--trim"],
  ];
  const peer = task(
    (...args) => theirs("-s", "vite", ...args),
    [
      ["--background", "--cols", "80", "--rows", "24", "--", ...VITE],
      ...looks("Project name"),
      ["type", "shop"],
      ["press", "enter"],
      ["snapshot", "--trim"],
      ...Array.from({ length: 5 }, () => ["press", "down"]),
      ["press", "enter"],
      ["snapshot", "--trim"],
    ],
  );
  const detail = `ours ${own.bytes} bytes in ${own.calls} calls, tuistory ${peer.bytes} in ${peer.calls}`;
  report(
    "Two of create-vite's questions: its reply bytes, over ours",
    peer.bytes / own.bytes,
    { atLeast: 1 },
    detail,
  );
} finally {
  ours("close", "--all");
  theirs("daemon-stop");
  rmSync(directory, { recursive: true, force: true });
}
