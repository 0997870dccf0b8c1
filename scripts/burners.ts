import { spawn } from "node:child_process";

/** Starts processes that each keep a core busy, and returns the way to stop them. */
export function startBurners(count: number): () => void {
  // Each stops by itself once this process is gone, however that happens.
  const burn = `for (;;) { for (let spin = 0; spin < 1e8; spin++); process.kill(${process.pid}, 0); }`;
  const burners = Array.from({ length: count }, () =>
    spawn(process.execPath, ["-e", burn], { stdio: "ignore" }),
  );
  return () => {
    for (const burner of burners) burner.kill();
  };
}
