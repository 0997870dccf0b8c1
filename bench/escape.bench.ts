// What pacing adds to the time that vim itself holds Escape for.
import { Session } from "ghostspec";
import { interleave, median, milliseconds, report, scaled } from "./measure.js";

const INSERTS = scaled(10);
/** vim shows this once it has taken an Escape for a key. It clears its mode line sooner. */
const COUNT_ESCAPES = "let n = 0 | autocmd InsertLeave * let n += 1 | call setline(2, 'left ' . n)";
const VIM = ["vim", "--clean", "-n", "-c", COUNT_ESCAPES];
const times = { paced: [] as number[], vim: [] as number[] };

function timed(
  side: keyof typeof times,
  insert: (session: Session, count: number) => Promise<void>,
) {
  return (): Promise<void> =>
    Session.open({ command: VIM }, async (session) => {
      await session.waitFor("~");
      await session.step();
      const start = performance.now();
      for (let count = 1; count <= INSERTS; count++) await insert(session, count);
      // The wait after the last Escape comes before this key.
      await session.type("0");
      times[side].push(performance.now() - start);
      await session.waitFor(new RegExp(`^x{${INSERTS}}$`));
    });
}

await interleave(
  {
    paced: timed("paced", async (session) => {
      await session.type("ix");
      await session.press("Escape");
    }),
    vim: timed("vim", async (session, count) => {
      await session.bytes("ix");
      await session.press("Escape", { escapeDelay: 0 });
      await session.waitFor(`left ${count}`);
    }),
  },
  3,
  0,
);
const medians = { paced: median(times.paced), vim: median(times.vim) };
report(
  "Ten inserts and Escapes in vim: time against vim's own waits",
  medians.paced / medians.vim,
  { atMost: 1.5 },
  milliseconds(medians),
);
