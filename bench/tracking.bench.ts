import { Emulator, TrackedScreen } from "ghostspec";
import { interleave, milliseconds, report, scaled } from "./measure.js";
import { cjkText, denseSgr, plainText, tuiRepaints } from "./workloads.js";

const MEGABYTE = 1024 * 1024;
const CHUNK = 64 * 1024;

function feed(target: { write(data: Uint8Array): void }, data: Buffer): void {
  for (let at = 0; at < data.length; at += CHUNK) target.write(data.subarray(at, at + CHUNK));
}

const size = scaled(4 * MEGABYTE);
const workloads: [name: string, setup: string, data: Buffer][] = [
  ["plain text", "", plainText(size)],
  ["TUI repaints", "", tuiRepaints(size)],
  ["TUI repaints, alternate screen", "\x1b[?1049h", tuiRepaints(size)],
  ["plain text, alternate screen", "\x1b[?1049h", plainText(size)],
  ["CJK text", "", cjkText(size)],
  ["dense SGR", "", denseSgr(size)],
];

for (const [name, setup, data] of workloads) {
  const run = (target: Emulator | TrackedScreen): void => {
    target.write(setup);
    feed(target, data);
    target.close();
  };
  const times = await interleave({
    untracked: () => run(new Emulator({ scrollback: TrackedScreen.MAX_SCROLLBACK })),
    tracked: () => run(new TrackedScreen(80, 24)),
  });
  const speed = times.untracked / times.tracked;
  report(`Tracked speed over untracked: ${name}`, speed, { atLeast: 0.5 }, milliseconds(times));
}

/** The JavaScript heap, buffers and WASM memory, in megabytes. */
function memoryInUse(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / MEGABYTE;
}

const round = Buffer.concat([
  plainText(MEGABYTE / 2),
  Buffer.from("\x1b[?1049h"),
  tuiRepaints(MEGABYTE / 4),
  Buffer.from("\x1b[2;23r"),
  plainText(MEGABYTE / 4),
  Buffer.from("\x1b[r\x1b[?1049l"),
]);
const screen = new TrackedScreen(80, 24);
function memoryAfter(megabytes: number): number {
  for (let done = 0; done < megabytes; done++) {
    feed(screen, round);
    screen.render();
    screen.clearDirty();
  }
  return memoryInUse();
}
const before = memoryAfter(scaled(10));
const after = memoryAfter(scaled(100));
report(
  "Memory growth over 100 MB, rendering after each",
  after - before,
  { atMost: 1, unit: " MB" },
  `from ${before.toFixed(1)} MB to ${after.toFixed(1)} MB`,
);
screen.close();
