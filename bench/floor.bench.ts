// Each of the five specs over its floor: the time that the program itself needs to start, to
// answer each key, and to run its own timers.
import { Emulator } from "ghostspec";
import { spawn } from "node-pty";
import { interleave, milliseconds, report } from "./measure.js";
import { inGhostspec, SPECS, type Spec } from "./suite-specs.js";

const KEYS = { Enter: "\r", Escape: "\x1b", Down: "\x1b[B" };

/**
 * Drives a bare pseudo-terminal, and sends each key as soon as the one before has changed the
 * screen. That suits only these programs. It checks nothing, and does not wait for the exit.
 */
async function atFloor({ command: [program, ...args], environment, run }: Spec): Promise<void> {
  const child = spawn(program, args, {
    name: "xterm-256color",
    env: { ...process.env, ...environment, UNPACED: "1" },
  });
  const emulator = new Emulator({ onReply: (bytes) => child.write(Buffer.from(bytes)) });
  const { screen } = emulator;
  const stuck = AbortSignal.timeout(30_000);
  let onOutput = (): void => {};
  const listening = child.onData((data) => {
    emulator.write(data);
    onOutput();
  });
  const outputUntil = (holds: () => boolean): Promise<void> =>
    new Promise((resolve, reject) => {
      onOutput = () => holds() && resolve();
      stuck.onabort = () => reject(new Error(`${program} is stuck at:\n${screen.text}`));
    });
  const look = (): string => JSON.stringify([screen.text, screen.cursor]);
  const send = (key: string, isAnswered?: () => boolean): Promise<void> => {
    const before = look();
    child.write(key);
    return outputUntil(isAnswered ?? (() => look() !== before));
  };
  try {
    await run({
      async waitFor(pattern) {
        if (!screen.includes(pattern)) await outputUntil(() => screen.includes(pattern));
      },
      async type(text) {
        for (const key of text) await send(key);
      },
      press(key) {
        if (key !== "Escape") return send(KEYS[key]);
        // vim steps back onto the last letter once its timer has told Escape from a sequence.
        const onLastLetter = ({ cursor } = screen): boolean =>
          !!cursor && cursor.column === screen.line(cursor.row).length - 1;
        return send(KEYS[key], () => onLastLetter() && !screen.includes(/\^\[|INSERT/));
      },
    });
  } finally {
    stuck.onabort = null;
    listening.dispose();
    child.kill("SIGKILL");
    emulator.close();
  }
}

for (const [name, spec] of Object.entries<Spec>(SPECS)) {
  const times = await interleave(
    { ghostspec: () => inGhostspec(spec), floor: () => atFloor(spec) },
    15,
    3,
  );
  const work = `A spec of ${name}: time over its floor`;
  report(work, times.ghostspec / times.floor, { atMost: 1.3 }, milliseconds(times));
}
