// What the checks cost the suite's five specs: the default ones, and all of them.
import { Session, type SessionOptions } from "ghostspec";
import { interleave, milliseconds, report, TINY } from "./measure.js";
import { inGhostspec, SPECS, type Spec } from "./suite-specs.js";

const NONE: SessionOptions = { checks: { crash: false, unread: false, restore: false } };

/** A problem that the close finds is no fault of the benchmark's. */
async function withAll({ command, environment, run }: Spec): Promise<void> {
  const session = Session.open({ command, environment, checks: "all" });
  try {
    await run(session);
  } finally {
    await session.close().catch(() => {});
  }
}

const specs = Object.entries(SPECS);
const products = { byDefault: 1, all: 1 };
for (const [name, spec] of specs) {
  const times = await interleave(
    {
      none: () => inGhostspec(spec, NONE),
      byDefault: () => inGhostspec(spec),
      all: () => withAll(spec),
    },
    9,
  );
  console.log(`  ${name}: ${milliseconds(times)}`);
  products.byDefault *= times.byDefault / times.none;
  products.all *= times.all / times.byDefault;
}
const mean = (product: number): number => product ** (1 / specs.length);
report("The default checks: time over none", mean(products.byDefault), { atMost: 1.15 });
report("All checks: time over the default ones", mean(products.all), { atMost: 1.5 });

const ROW = "\x1b[32mok\x1b[m\x1b[K 日本語 src/app.ts:12 took 3 ms\r\n";
const flood = (rows: number) => (): Promise<void> =>
  Session.open({ checks: "all" }, (session) => {
    const frame = `\x1b[?2026h\x1b[H\x1b[J${ROW.repeat(20)}\x1b[?2026l`;
    for (let row = 0; row < rows; row += 20) session.terminal.stdout.write(frame);
  });
const floods = await interleave(
  { short: flood(TINY ? 200 : 5000), long: flood(TINY ? 2000 : 50_000) },
  3,
);
report(
  "All checks: time for ten times the output",
  floods.long / floods.short,
  { atMost: 12 },
  milliseconds(floods),
);
