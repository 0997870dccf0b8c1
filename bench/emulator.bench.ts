import assert from "node:assert/strict";
import { Emulator, richTextToPlainText, Session } from "ghostspec";
import { writeBare } from "./bare-wasm.js";
import { interleave, milliseconds, report, scaled } from "./measure.js";
import { cjkText, denseSgr, plainText, tuiFrame, tuiRepaints } from "./workloads.js";
import { openXterm, writeXterm, xtermRuns, xtermText } from "./xterm.js";

const ROUNDS = 11;
/** V8 optimises a WASM function only after it has run for a while, and between calls. */
const WARM_UP = 3;

/** Times both sides, and checks that they ended with the same result. */
async function compare(
  work: string,
  atLeast: number,
  ours: () => unknown,
  theirs: () => Promise<unknown>,
): Promise<void> {
  const results: unknown[] = [];
  const times = await interleave(
    {
      ghostspec: async () => results.splice(0, 2, await ours()),
      xterm: async () => results.push(await theirs()),
    },
    ROUNDS,
    WARM_UP,
  );
  assert.deepEqual(results[0], results[1]);
  report(work, times.xterm / times.ghostspec, { atLeast }, milliseconds(times));
}

const WRITES = [
  ["plain text", plainText, 4.5],
  ["CJK", cjkText, 2.2],
  ["TUI repaints", tuiRepaints, 2.3],
  ["dense SGR", denseSgr, 1.1],
] as const;

for (const [name, workload, target] of WRITES) {
  const data = workload(scaled(8 * 1024 * 1024));
  const ghostspec = (): string => {
    using emulator = new Emulator();
    emulator.write(data);
    return emulator.screen.text;
  };
  await compare(`Write 8 MB of ${name}`, target, ghostspec, async () => {
    const terminal = openXterm();
    await writeXterm(terminal, data);
    return xtermText(terminal);
  });
  const times = await interleave({ ghostspec, bare: () => writeBare(data) }, ROUNDS, WARM_UP);
  report(
    "  against the bare WASM",
    (100 * times.bare) / times.ghostspec,
    { atLeast: 90, unit: "%" },
    milliseconds(times),
  );
}

const frames = Array.from({ length: 500 }, (_, index) => tuiFrame(index));
{
  using emulator = new Emulator();
  const terminal = openXterm();
  await compare(
    `Paint a frame and read its text, ${frames.length} times`,
    25,
    () =>
      frames.map((frame) => {
        emulator.write(frame);
        return emulator.screen.text;
      }),
    async () => {
      const texts: string[] = [];
      for (const frame of frames) {
        await writeXterm(terminal, frame);
        texts.push(xtermText(terminal));
      }
      return texts;
    },
  );
}

{
  using emulator = new Emulator({ scrollback: 500 });
  const terminal = openXterm(500);
  const history = denseSgr(100_000).toString().replaceAll(" \x1b[0m", "\x1b[0m");
  emulator.write(history);
  await writeXterm(terminal, history);
  const edits = Array.from(
    { length: 200 },
    (_, index) => `\r\x1b[1;32mchange ${1000 + index}\x1b[0m`,
  );
  await compare(
    `Change a row, snapshot 524 styled lines, ${edits.length} times`,
    20,
    () => {
      const last = edits.reduce((_, edit) => {
        emulator.write(edit);
        return emulator.snapshot();
      }, emulator.snapshot());
      return last.lines.map((line) => [richTextToPlainText(line), line.length]);
    },
    async () => {
      // Only its reading is timed: the one write here is the last of the edits.
      await writeXterm(terminal, edits.join(""));
      const last = edits.reduce(() => xtermRuns(terminal), xtermRuns(terminal));
      return last.map((runs) => [runs.map((run) => run.t).join(""), runs.length]);
    },
  );
}

const OPENINGS = 300;
const greeting = "\x1b[1mHello\x1b[0m, world\r\n$ ";
const xtermOpenings = async (): Promise<string> => {
  let text = "";
  for (let count = 0; count < OPENINGS; count++) {
    const terminal = openXterm();
    await writeXterm(terminal, greeting);
    text = xtermText(terminal);
    terminal.dispose();
  }
  return text;
};
await compare(
  `Open, write, read and close an Emulator, ${OPENINGS} times`,
  30,
  () => {
    let text = "";
    for (let count = 0; count < OPENINGS; count++) {
      using emulator = new Emulator();
      emulator.write(greeting);
      text = emulator.screen.text;
    }
    return text;
  },
  xtermOpenings,
);

async function openSessions(total: number): Promise<string> {
  let text = "";
  for (let count = 0; count < total; count++) {
    text = await Session.open({}, (session) => {
      session.terminal.stdout.write(greeting);
      return session.screen.text;
    });
  }
  return text;
}
await compare(`  the same with a Session`, 10, () => openSessions(OPENINGS), xtermOpenings);

function megabytesInUse(): number {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}
const before = megabytesInUse();
await openSessions(scaled(10_000));
report("Memory growth over 10,000 sessions", megabytesInUse() - before, { atMost: 2, unit: " MB" });
