import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../emulator/streams.support.js";
import { slowTest } from "../programs.support.js";
import { play } from "./animation.support.js";
import { renderGif, renderPng } from "./index.js";
import { Pixels } from "./pixels.support.js";
import { GifEncoder } from "./raster/gif-encoder.js";
import { sgr, snapshotOf } from "./samples.support.js";

const at = (timestamp: number, output: string, options = {}) => ({
  ...snapshotOf(output, options),
  timestamp,
});

test("each frame has the pixels of its PNG, and stores only what changed", async () => {
  const snapshots = ["┌─ a", "┌─ ab", `┌─ ab\n${sgr("4;41", "c")}\x1b[?25h`, "", ""].map(
    (output, index) => at(index * 500, output),
  );
  const frames = play(await renderGif(snapshots));
  expect(frames).toHaveLength(5);
  for (const [index, { pixels }] of frames.entries()) {
    const png = Pixels.ofPng(await renderPng(snapshots[index], { scale: 1 }));
    expect(Buffer.compare(pixels.rgba, png.rgba), `frame ${index}`).toBe(0);
  }
  expect(frames[1].width).toBeLessThanOrEqual(9);
});

test("delays follow the clock, a burst ends on its last screen, and pauses can be cut", async () => {
  const snapshots = [at(5000, ""), at(5100, "a"), at(5110, sgr(41, " ")), at(15_100, "z")];
  const frames = play(await renderGif(snapshots));
  expect(frames.map(({ delay }) => delay)).toEqual([10, 1000, 200]);
  expect(frames[1].pixels.at(0, 0)).toBe("#cc6666");
  expect(play(await renderGif(snapshots, { idleLimit: 990 }))[1].delay).toBe(100);
});

test("a resize keeps the largest size, and leaves nothing of the larger screen", async () => {
  const wide = at(100, `\x1b[1;30H${sgr(41, " ")}`, { columns: 30 });
  const frames = play(await renderGif([at(0, ""), wide, at(200, "")]));
  expect(frames.map(({ pixels }) => pixels.at(0, 29))).toEqual(["#282c34", "#cc6666", "#282c34"]);
});

test("with more colours than a palette holds, the background stays exact and the rest close", async () => {
  const rgb = (index: number): number[] =>
    [index % 40, Math.floor(index / 40), 10].map((n) => n * 6);
  const cells = Array.from({ length: 800 }, (_, index) => sgr(`48;2;${rgb(index).join(";")}`, " "));
  const [{ pixels }] = play(await renderGif(at(0, cells.join(""), { columns: 40, rows: 21 })));
  expect(pixels.at(20, 0)).toBe("#282c34");
  const errors = cells.flatMap((_, index) => {
    const shown = Buffer.from(pixels.at(Math.floor(index / 40), index % 40).slice(1), "hex");
    return rgb(index).map((channel, place) => Math.abs(channel - shown[place]));
  });
  expect(Math.max(...errors)).toBeLessThanOrEqual(18);
});

slowTest("any pixels that fit a palette come back from another decoder as they went in", () => {
  const image = fc.record({
    colors: fc.integer({ min: 1, max: 255 }),
    height: fc.integer({ min: 1, max: 200 }),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(image, ({ colors, height, seed }) => {
      const noise = createHash("shake128", { outputLength: 61 * height })
        .update(`${seed}`)
        .digest();
      const pixels = Uint32Array.from(noise, (byte) => 0xff000000 + (byte % colors) * 0x010305);
      const encoder = new GifEncoder(61, height);
      encoder.add(pixels, 4);
      const [frame] = play(encoder.finish());
      expect(Buffer.from(pixels.buffer).equals(frame.pixels.rgba)).toBe(true);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test("bad input is refused with the reason", async () => {
  await expect(renderGif([])).rejects.toThrow("has no frames");
  await expect(renderGif(at(0, ""), { idleLimit: 0 })).rejects.toThrow("at least 40 milliseconds");
  const blank = at(0, "");
  const long = Array.from({ length: 20_001 }, (_, index) => ({ ...blank, timestamp: index * 50 }));
  await expect(renderGif(long)).rejects.toThrow("20001 frames, over the limit of 20000");
});
