// The same five specs in ghostspec, and in tuistory with the shortest idle delay that passes them.
import { spawn } from "node-pty";
import { interleave, milliseconds, report } from "./measure.js";
import { loadTuistory } from "./peers.js";
import { inGhostspec, SPECS, type Spec } from "./suite-specs.js";

/** The last is tuistory's default. */
const IDLE_DELAYS = [0, 10, 50, 200];
const ROUNDS = 11;

const launchTerminal = await loadTuistory();

class TuistoryFailed extends Error {}

async function inTuistory(spec: Spec, idleDelayMs: number): Promise<void> {
  const [command, ...args] = spec.command;
  const size = { cols: 80, rows: 24 };
  const env = spec.environment;
  const session = await launchTerminal({
    command,
    args,
    ...size,
    env,
    idleDelayMs,
    waitForData: false,
  });
  try {
    await spec.run({
      waitFor: (text) =>
        session.waitForText(typeof text === "string" ? text : new RegExp(text, "m")),
      type: (text) => session.type(text),
      press: (key) => session.press(key.toLowerCase()),
    });
  } catch (cause) {
    throw new TuistoryFailed(`tuistory failed with an idle delay of ${idleDelayMs} ms`, { cause });
  } finally {
    session.close();
  }
}

/** What no tool can save: the program's start, on a bare pseudo-terminal that presses no key. */
function startUp({ command: [program, ...args], environment, ready }: Spec): Promise<void> {
  const child = spawn(program, args, { env: { ...process.env, ...environment } });
  let output = "";
  return new Promise((resolve, reject) => {
    child.onExit(() => reject(new Error(`${program} exited before it printed ${ready}`)));
    child.onData((data) => {
      output += data;
      if (!output.includes(ready)) return;
      child.kill("SIGKILL");
      resolve();
    });
  });
}

async function compare(work: string, spec: Spec, ghostspec: () => Promise<void>): Promise<number> {
  let failure: unknown;
  for (const delay of IDLE_DELAYS) {
    try {
      const times = await interleave(
        { ghostspec, tuistory: () => inTuistory(spec, delay), "start-up": () => startUp(spec) },
        ROUNDS,
      );
      const speed = times.tuistory / times.ghostspec;
      report(work, speed, { atLeast: 3 }, `${milliseconds(times)} (idle delay ${delay} ms)`);
      return speed;
    } catch (error) {
      if (!(error instanceof TuistoryFailed)) throw error;
      failure = error;
    }
  }
  throw failure;
}

const speeds: number[] = [];
for (const [name, spec] of Object.entries(SPECS))
  speeds.push(
    await compare(`A spec of ${name}: speed against tuistory`, spec, () => inGhostspec(spec)),
  );
const product = speeds.reduce((all, speed) => all * speed);
report("  their geometric mean", product ** (1 / speeds.length), { atLeast: 5 });

// tuistory does not wait for vim to take each Escape, and these keys happen not to need it.
await compare("The spec of vim with escapeDelay: 0", SPECS.vim, () =>
  inGhostspec(SPECS.vim, { escapeDelay: 0 }),
);
