import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { castLines } from "../recording/cast-writer.js";
import { recorded, someSteps } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import {
  everythingIn,
  filesUnder,
  leaks,
  noise,
  redacted,
  TOKENS,
} from "../redact/secrets.support.js";
import { renderHtml, renderSvg } from "../render/index.js";
import { prepareRecording } from "./prepare-recording.js";
import { readBlob, uploadItem } from "./store/items.js";
import { openStore } from "./store/open-store.js";

const RUNS = { seed: 8, numRuns: process.env.SLOW ? 60 : 12 };

const KINDS = [
  ...Object.values(TOKENS).map((make) => (seed) => ["", make(seed)]),
  (seed) => ["DB_PASSWORD=", noise(21, seed)],
  (seed) => ["redis://app:", noise(18, seed), "@db"],
  (seed) => ["", ["npm", noise(36, seed)].join("_")],
  (seed) => ["", `own-${noise(20, seed)}`],
];
const OPTIONS = { patterns: [/own-\w{20}/] };

const INTERRUPTIONS = ["\x1b[1;31m", "\x1b[0m", "\x1b[8m", "\x1b7\x1b[H\x1b8", "\x1b[?25l"];

const planting = fc.record({
  kind: fc.constantFrom(...KINDS),
  seed: fc.nat(),
  indent: fc.nat(30),
  interruptions: fc.array(fc.tuple(fc.nat(50), fc.constantFrom(...INTERRUPTIONS)), {
    maxLength: 8,
  }),
  /** How many characters are left blank, and filled in after the rest. */
  paintedLast: fc.oneof(fc.constant(0), fc.nat(19)),
  chunk: fc.constantFrom(1, 3, 11, 1000),
  linesAfter: fc.nat(6),
});

function plant(plan, { columns, rows }) {
  const [name, secret, suffix = ""] = plan.kind(plan.seed);
  const lead = `${".".repeat(plan.indent)} ${name}`;
  const characters = [...secret];
  for (const [at, sequence] of plan.interruptions) characters[at % secret.length] += sequence;
  const up =
    Math.ceil((lead + secret + suffix).length / columns) - Math.floor(lead.length / columns);
  const late = up < rows ? Math.min(plan.paintedLast, secret.length) : 0;
  let text = `${lead}${" ".repeat(late)}${characters.slice(late).join("")}${suffix}\r\n`;
  if (late > 0) {
    const back = `\x1b[${up}A\x1b[${(lead.length % columns) + 1}G`;
    text += `${back}${characters.slice(0, late).join("")}\x1b[${up}E`;
  }
  text += "\x1b[0mmore output\r\n".repeat(plan.linesAfter);
  const steps = text.match(new RegExp(`[^]{1,${plan.chunk}}`, "g"));
  return { secret, steps };
}

const terminals = fc.record({
  columns: fc.integer({ min: 9, max: 70 }),
  rows: fc.integer({ min: 2, max: 8 }),
  scrollback: fc.constantFrom(0, 2, 100),
});

/** What each export holds, decoded. */
async function exportsOf(recording) {
  const cast = [...castLines(recording, 3)].join("");
  const [, packed] = /id="recording">([^<]+)</.exec(renderHtml(recording));
  return [
    cast,
    everythingIn(await Recording.fromBytes(Buffer.from(cast), "cast")),
    gunzipSync(Buffer.from(packed, "base64")).toString(),
    renderSvg(recording.at(Infinity)).replace(/<[^>]*>/g, ""),
  ];
}

slowTest("no piece of a planted secret is in any frame, export or stored object", async () => {
  const directory = scratchDirectory();
  let runs = 0;
  let exposed = 0;
  await fc.assert(
    fc.asyncProperty(
      terminals,
      fc.array(planting, { minLength: 1, maxLength: 2 }),
      async (terminal, plans) => {
        const planted = plans.map((plan) => plant(plan, terminal));
        const leaked = (text) => planted.flatMap(({ secret }) => leaks(text, secret));
        const { bytes } = recorded(
          planted.flatMap(({ steps }) => steps),
          terminal,
        );
        const original = await Recording.fromBytes(bytes, "planted");
        const frames = [...original.snapshots()].map(({ lines }) => lines);
        if (leaked(JSON.stringify(frames)).length > 0) exposed++;

        const store = await openStore(join(directory, `${runs++}`));
        const item = await prepareRecording(original, OPTIONS);
        await uploadItem(store, item);
        const stored = await Recording.fromBytes(
          await readBlob(store, item.manifest.recording),
          "stored",
        );
        const texts = [
          everythingIn(stored),
          ...(await exportsOf(stored)),
          ...Object.values(filesUnder(store.location)),
        ];
        expect(texts.flatMap(leaked)).toEqual([]);
      },
    ),
    RUNS,
  );
  // The search must be able to find what it looks for.
  expect(exposed).toBeGreaterThan(runs * 0.7);
});

test("a recording with no secret keeps the same screens", async () => {
  await fc.assert(
    fc.asyncProperty(someSteps, async (steps) => {
      const { bytes, snapshots } = recorded(steps);
      expect((await redacted(bytes, { homes: ["/home/user"] })).snapshots).toEqual(snapshots);
    }),
    RUNS,
  );
});
