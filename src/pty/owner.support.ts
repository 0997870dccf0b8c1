// A program that opens a session with a stubborn job, prints the pids and leaves as it is told to.
import { pbkdf2 } from "node:crypto";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { spawnPty } from "./index.js";

const [leaving, where] = (isMainThread ? process.argv.slice(2) : workerData) as string[];

function openSession(onPids: (pids: string) => void): void {
  // A leader that dies of the hang-up is what races with a worker's teardown.
  const ignoring = where === "worker" ? "" : "trap '' HUP TERM;";
  const job = `sh -c 'trap "" HUP TERM; echo $PPID $$; exec sleep 100'`;
  let output = "";
  const pty = spawnPty({
    command: ["bash", "-c", `${ignoring} set -m; ${job} & exec sleep 100`],
    env: { PATH: process.env.PATH ?? "" },
    columns: 80,
    rows: 24,
    onData(chunk) {
      output += Buffer.from(chunk);
      const pids = /^(\d+ \d+)\r\n/m.exec(output)?.[1];
      if (!pids) return;
      output = "";
      onPids(pids);
      if (leaving === "close") void pty.close();
      // A worker's teardown waits for this, long after it has closed its descriptors.
      if (leaving === "slow exit") pbkdf2("", "", 500_000, 64, "sha512", () => {});
      if (leaving?.endsWith("exit")) process.exit();
      if (leaving === "throw") throw new Error("the spec failed");
      if (leaving?.startsWith("SIG")) process.kill(process.pid, leaving);
    },
    onExit() {},
  });
}

if (!isMainThread) openSession((pids) => parentPort?.postMessage(pids));
else if (where !== "worker") openSession(console.log);
else {
  for (let run = 0; run < (leaving === "slow exit" ? 1 : 10); run++) {
    const worker = new Worker(new URL(import.meta.url), { workerData: [leaving, where] });
    worker.on("error", () => {});
    worker.on("message", (pids) => {
      console.log(pids);
      if (leaving === "terminate") void worker.terminate();
    });
    if (run % 5 === 4) await new Promise((resolve) => worker.on("exit", resolve));
  }
}
