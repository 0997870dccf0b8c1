import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { castText, play } from "../render/animation.support.js";
import { PAPER, Pixels } from "../render/pixels.support.js";
import { sgr } from "../render/samples.support.js";
import { Session } from "../session/index.js";
import { CLI, runCli } from "./cli.support.js";

const [RED, GREEN] = [sgr(41, "    "), `\r${sgr(42, "    ")}`];

function project(events, header = {}, files = {}) {
  const cwd = scratchDirectory({ "a.cast": castText(events, header), ...files });
  const cli = (args, env = {}) => runCli(args, { cwd, env });
  const exported = async (name, ...args) => {
    const result = await cli(["export", "a.cast", "-o", name, ...args]);
    expect(result).toMatchObject({ code: 0, stdout: "", stderr: "" });
    return readFileSync(join(cwd, name));
  };
  return { cwd, cli, exported };
}
const delays = (gif) => play(gif).map(({ delay }) => delay);

test("a session's dump plays, and is searched, screen by screen", async () => {
  const cwd = scratchDirectory();
  const script = "for n in 1 2 3 4 5; do printf '\\rline %s' $n; sleep 0.1; read x; done";
  const options = {
    command: ["sh", "-c", `stty -echo; ${script}; stty echo`],
    record: join(cwd, "a.dump"),
  };
  await Session.open(options, async (session) => {
    for (let line = 1; line <= 5; line++) {
      await session.waitFor(`line ${line}`);
      await session.press("Enter");
    }
  });
  const cli = async (...args) => (await runCli(args, { cwd })).stdout;
  expect([...(await Recording.open(options.record)).snapshots()]).toHaveLength(1);
  const { list } = JSON.parse(await cli("dump", "a.dump", "--search", "line [1-4]", "--json"));
  expect(list.map(({ index, matches }) => [index, matches[0].text])).toEqual(
    [1, 2, 3, 4].map((line) => [null, `line ${line}`]),
  );
  const at = String(list[1].timestamp);
  const [shown, marked, all, diff] = await Promise.all([
    cli("dump", "a.dump", "--at", at, "--scene"),
    cli("dump", "a.dump", "--list"),
    cli("dump", "a.dump", "--list", "--screens"),
    cli("dump", "a.dump", "--diff", "--screens", "--from", at, "--to", String(list[3].timestamp)),
    cli("export", "a.dump", "-o", "a.gif"),
  ]);
  expect(shown).toMatch(/^screen at .*line 2/s);
  expect([marked, all].map((text) => text.match(/│line \d/g).length)).toEqual([1, 5]);
  expect(diff).toMatch(/- 0 │line 2\n\+ 0 │line 4/);
  const digits = play(readFileSync(join(cwd, "a.gif"))).map(({ pixels }) =>
    pixels.cell(0, 5).join(),
  );
  // The cell may be seen blank before the first line.
  expect(new Set(digits.filter((cell) => !/^(#282c34,?)+$/.test(cell))).size).toBe(5);
});

test("a cast is blank until its first output", async () => {
  const { exported, cli } = project([[3, "o", RED]]);
  const frames = play(await exported("a.gif"));
  expect(frames.map(({ delay, pixels }) => [delay, pixels.at(0, 1)])).toEqual([
    [300, PAPER],
    [200, "#cc6666"],
  ]);
  expect(String(await exported("a.txt", "--at", "1s"))).toBe("");
  expect(await cli(["dump", "a.cast", "--at", "1s"])).toMatchObject({ code: 0, stderr: "" });
});

test("a cast's idle limit holds in playback, unless a flag says otherwise", async () => {
  const { exported, cli } = project(
    [
      [0, "o", "a"],
      [6000, "o", "b"],
    ],
    { idle_time_limit: 0.1 },
  );
  const [own, given, off, svg, cast, replay] = await Promise.all([
    exported("a.gif"),
    exported("b.gif", "--idle-limit", "3s"),
    exported("b.svg", "--animate", "--idle-limit", "off"),
    exported("a.svg", "--animate"),
    exported("b.cast", "--idle-limit", "2s"),
    cli(["replay", "a.cast"]),
  ]);
  expect([own, given].map(delays)).toEqual([
    [10, 200],
    [300, 200],
  ]);
  expect([svg, off].map((text) => / ([\d.]+)s step-end infinite"/.exec(text)[1])).toEqual([
    "2.1",
    "6002",
  ]);
  expect(String(cast)).toContain('"idle_time_limit":2}');
  expect(replay.stdout).toMatch(/ab$/);
});

test("each form of a frame's time names that frame", async () => {
  const { exported, cli } = project([
    [0, "o", "a"],
    [0.8704, "o", "b"],
    [0.8707, "o", "c"],
  ]);
  const times = ["869ms", "870", "870ms", "0:00.870", "0.8704s", "0:00.8707"];
  const texts = await Promise.all(times.map((at, index) => exported(`${index}.txt`, "--at", at)));
  expect(texts.join("")).toBe("a\nab\nab\nab\nab\nabc\n");
  const { stdout } = await cli([
    "dump",
    "a.cast",
    "--list",
    "--from",
    "870",
    "--to",
    "870",
    "--at",
    "870",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ list: [{ index: 1 }], snapshot: { lines: ["ab"] } });
});

test("--theme replaces the recording's colours, but not those that the program set", async () => {
  const theme = "background = #101010\npalette = 1=#aa0000\npalette = 2=#00aa00\n";
  const output = `${sgr(41, " ")}${sgr(42, " ")}${sgr(43, " ")}\x1b]4;2;#123456\x07`;
  const header = {
    theme: { fg: "#000000", bg: "#eeeeee", palette: Array(8).fill("#999999").join(":") },
  };
  const { exported } = project([[0, "o", output]], header, { mine: theme });
  const [png, gif, paper] = await Promise.all([
    exported("a.png", "--theme", "mine", "--scale", "1"),
    exported("a.gif", "--theme", "mine"),
    exported("a.svg", "--theme", "paper"),
  ]);
  for (const pixels of [Pixels.ofPng(png), play(gif)[0].pixels]) {
    const colors = [0, 1, 2, 3].map((column) => pixels.at(0, column));
    expect(colors).toEqual(["#aa0000", "#123456", "#f0c674", "#101010"]);
  }
  expect(String(paper)).toContain('fill="#835c00"');
});

test("a window and the keys are drawn around the screen, the same in a GIF as in a PNG", async () => {
  const { exported } = project([
    [0, "o", `\x1b]2;vim\x07${RED}`],
    [1, "i", "\r"],
  ]);
  const [png, titled, gif] = await Promise.all([
    exported("a.png", "--window", "--scale", "1"),
    exported("b.png", "--window", "--title", "vim", "--scale", "1"),
    exported("a.gif", "--window", "--keys"),
  ]);
  expect(titled.equals(png)).toBe(true);
  const still = Pixels.ofPng(png);
  const frames = play(gif).map(({ pixels }) => pixels);
  expect([still.height, frames[0].height]).toEqual([92 + 30, 92 + 30 + 34]);
  const rows = ({ rgba, width }, from, to) =>
    Buffer.from(rgba.slice(4 * width * from, 4 * width * to));
  expect(rows(frames[0], 9, 110).equals(rows(still, 9, 110))).toBe(true);
  expect([still.at(0, 0, 0, 30), frames[0].rgba[3]]).toEqual(["#cc6666", 0]);
  const bands = frames.map((pixels) => rows(pixels, 122, 146).toString("hex"));
  expect(bands.map((band) => band === bands[0])).toEqual([true, false, true]);
});

for (const [name, codec] of [
  ["a.mp4", "h264"],
  ["a.webm", "vp9"],
]) {
  testWith(["ffmpeg", "ffprobe"], `${name} plays each screen at its time`, async () => {
    const { cwd, exported } = project(
      [
        [0, "o", RED],
        [0.4, "o", GREEN],
      ],
      { width: 9 },
    );
    await exported(name, "--scale", "1");
    const run = (program, args) =>
      execFileSync(program, ["-v", "error", ...args.split(" ")], { cwd, maxBuffer: 1e8 });
    const { streams, format } = JSON.parse(
      run("ffprobe", `-show_streams -show_format -of json ${name}`),
    );
    expect(streams).toMatchObject([
      {
        codec_name: codec,
        pix_fmt: "yuv420p",
        width: 102,
        height: 92,
        color_primaries: "bt709",
        color_transfer: "iec61966-2-1",
      },
    ]);
    expect(Number(format.duration)).toBeCloseTo(2.4);
    const raw = run("ffmpeg", `-i ${name} -f rawvideo -pix_fmt rgba -`);
    for (const [frame, wanted] of [
      [9, "cc6666"],
      [10, "b5bd68"],
    ]) {
      const color = new Pixels(102, 92, raw.subarray(frame * 102 * 92 * 4)).at(0, 2, 0, 9);
      const errors = Buffer.from(color.slice(1), "hex").map((byte, at) =>
        Math.abs(byte - Buffer.from(wanted, "hex")[at]),
      );
      expect(Math.max(...errors), `frame ${frame} is ${color}`).toBeLessThan(8);
    }
  });
}

test.each([
  [null, "A video needs ffmpeg, and there is none on PATH"],
  ["echo 'Unknown encoder' >&2; exit 8", "ffmpeg failed (exit 8): Unknown encoder"],
  ["exit 0", "ffmpeg stopped early"],
])("with ffmpeg as %j, nothing is written", async (script, message) => {
  const files = script ? { "bin/ffmpeg": `#!/bin/sh\n${script}\n` } : { "bin/other": "" };
  const { cwd, cli } = project([[0, "o", "a"]], {}, files);
  if (script) chmodSync(join(cwd, "bin/ffmpeg"), 0o755);
  const result = await cli(["export", "a.cast", "-o", "a.mp4"], {
    PATH: join(cwd, "bin"),
    TMPDIR: cwd,
  });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd).sort()).toEqual(["a.cast", "bin"]);
});

test.each([
  ["a.png --animate", "--animate does not apply to .png"],
  ["a.svg --keys", "--keys does not apply to .svg without --animate"],
  ["a.svg --animate --at 0", "--at does not apply to .svg with --animate"],
  ["a.gif --title x", "give --window too"],
])("-o %s is bad usage", async (args, message) => {
  const result = await project([[0, "o", "a"]]).cli(["export", "a.cast", "-o", ...args.split(" ")]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("a long export shows how far it is, on a terminal", async () => {
  const events = Array.from({ length: 5000 }, (_, index) => [index / 20, "o", `line ${index}\r\n`]);
  const { cwd } = project(events, { width: 200, height: 50 });
  const command = [...CLI, "export", "a.cast", "-o", "a.gif", "--scale", "2"];
  await Session.open({ command, cwd, deadline: 30_000 }, async (session) => {
    await session.waitFor(/\d+% exporting a\.cast/);
    await session.press("Ctrl+c");
    expect(await session.waitForExit()).toMatchObject({ signal: "SIGINT" });
  });
  expect(readdirSync(cwd)).toEqual(["a.cast"]);
});
