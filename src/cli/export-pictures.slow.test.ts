import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { recorded } from "../recording/dump.support.js";
import { encodeRecording } from "../recording/writer.js";
import { runCli } from "./cli.support.js";

function project(steps = ["first", "\r\nsecond", "\r\nthird"]) {
  const cwd = scratchDirectory({ "a.dump": recorded(steps).bytes });
  const exported = async (name: string, args: string[] = [], env = {}): Promise<Buffer> => {
    const result = await runCli(["export", "a.dump", "-o", name, ...args], { cwd, env });
    expect(result).toMatchObject({ code: 0, stdout: "", stderr: "" });
    return readFileSync(join(cwd, name));
  };
  return { cwd, exported };
}

test("the extension picks the format, and a still shows the end or --at", async () => {
  const { exported } = project();
  const [end, early, svg, animated, png, gif, html] = await Promise.all([
    exported("end.txt"),
    exported("early.txt", ["--at", "1.5s"]),
    exported("a.svg", ["--at", "0"]),
    exported("b.svg", ["--animate"]),
    exported("a.png", ["--scale", "3"]),
    exported("a.gif", ["--idle-limit", "0.5s"]),
    exported("a.html"),
  ]);
  expect(String(end)).toBe("first\nsecond\nthird\n");
  expect(String(early)).toBe("first\nsecond\n");
  expect(String(svg).match(/\w+(?=<\/text>)/g)).toEqual(["first"]);
  expect(String(animated)).toMatch(/@keyframes .*>first<.*>third</s);
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3 * (20 * 9 + 20)]);
  expect(new GifReader(gif).frameInfo(1).delay).toBe(50);
  expect(String(html)).toContain("<title>a.dump</title>");
});

testWith("ffmpeg", "a video is an MP4 file", async () => {
  const video = await project(["a"]).exported("a.mp4", ["--scale", "1"]);
  expect(video.toString("latin1", 4, 8)).toBe("ftyp");
});

test("Latin text and boxes need no system font, and a broken font file is passed over", async () => {
  const home = scratchDirectory({ "fonts/broken.ttf": "not a font" });
  const noFonts = { HOME: home, XDG_DATA_HOME: home, XDG_DATA_DIRS: home };
  const { exported } = project(["╭─ Åß\x1b[1mŁ\x1b[3mx\x1b[m ❯ ▓"]);
  const [bare, full] = await Promise.all([exported("a.png", [], noFonts), exported("b.png")]);
  expect(bare.equals(full)).toBe(true);
});

test("a time before the first frame, or a stray option, writes nothing", async () => {
  const { header, entries } = recorded(["a", "b"]);
  const cwd = scratchDirectory({ "a.dump": encodeRecording(header, entries.slice(2)) });
  const [early, stray] = await Promise.all(
    ["a.png", "a.gif"].map((name) =>
      runCli(["export", "a.dump", "-o", name, "--at", "5"], { cwd }),
    ),
  );
  expect(early.code).toBe(1);
  expect(early.stderr).toContain("a.dump has no frame at 5: its first is at 1000");
  expect(stray).toMatchObject({ code: 2, stderr: "ghostspec: --at does not apply to .gif\n" });
  expect(readdirSync(cwd)).toEqual(["a.dump"]);
});

test("an idle limit in bare seconds is bad usage, with a hint", async () => {
  const { cwd } = project();
  expect(
    await runCli(["export", "a.dump", "-o", "a.gif", "--idle-limit", "2"], { cwd }),
  ).toMatchObject({
    code: 2,
    stderr: "ghostspec: --idle-limit must be at least 40ms, not 2ms. For seconds, write 2s\n",
  });
});
