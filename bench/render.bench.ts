import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Emulator, type Snapshot } from "ghostspec";
import { renderHtml } from "ghostspec/render";
import { chromium } from "playwright-core";
import { installIn, runVitest } from "../src/runners/project.support.js";
import { median, milliseconds, report } from "./measure.js";
import { plainText, tuiFrame } from "./workloads.js";

const FRAMES = 10_000;
const ANIMATION_FRAME = 1000 / 60;

// Whole tests are timed, from the start of one to the start of the next, so that vitest's hooks
// count. Traces go on and off in turn, which evens out whatever else the machine is doing.
const SPEC = `
import { Session } from "ghostspec";
import "ghostspec/vitest";
import { expect, test } from "vitest";

const specs = {
  "in memory": [1500, () => Session.open({}, async (session) => {
    const { stdin, stdout } = session.terminal;
    let count = 0;
    stdin.setRawMode(true);
    stdin.on("data", () => stdout.write("\\x1b[H\\x1b[32mcount " + ++count + "\\x1b[m"));
    await session.press("Down");
    await expect(session).toShow("count 1");
    await session.type("ab");
    expect(session.screen).toShow("count 3");
  })],
  "on a PTY": [40, () => Session.open({ command: ["cat"] }, async (session) => {
    await session.type("hello\\n");
    await expect(session).toShow("hello\\nhello");
  })],
};
const starts = [];
for (const [name, [rounds, spec]] of Object.entries(specs)) {
  for (let index = 0; index < 2 * rounds; index++) {
    const traces = (index + (index >> 1)) % 2 ? "on" : "off";
    test(name + index, () => {
      starts.push({ name, traces, at: performance.now() });
      process.env.GHOSTSPEC_TRACES = traces;
      return spec();
    });
  }
}
test("times", ({ task }) => {
  task.meta.times = starts.slice(0, -1).map((start, index) => ({ ...start, time: starts[index + 1].at - start.at }));
});
`;

async function traceCost(directory: string): Promise<void> {
  installIn(directory);
  writeFileSync(join(directory, "cost.test.js"), SPEC);
  const { outcomes, tests, output } = await runVitest(directory);
  if (outcomes.some(({ status }) => status !== "passed")) throw new Error(output);
  const times = tests.times?.meta.times as { name: string; traces: string; time: number }[];
  for (const name of new Set(times.map((run) => run.name))) {
    const side = (traces: string): number =>
      median(times.filter((run) => run.name === name && run.traces === traces).map((r) => r.time));
    const [on, off] = [side("on"), side("off")];
    const target = { atMost: 15, unit: "%" };
    report(
      `traces: cost to a passing spec ${name}`,
      100 * (on / off - 1),
      target,
      milliseconds({ on, off }),
    );
  }
}

function* film(outputOf: (index: number) => string): Generator<Snapshot> {
  const emulator = new Emulator({ scrollback: 0 });
  for (let index = 0; index < FRAMES; index++) {
    emulator.write(outputOf(index));
    yield { ...emulator.snapshot(), timestamp: index * 33 };
  }
  emulator.close();
}

/** Runs in the page. Each seek is timed through to the layout of the new screen. */
function timeSeeks(): number[] {
  const slider = document.querySelector("input[type=range]") as HTMLInputElement;
  const text = document.querySelector(".text") as HTMLElement;
  return Array.from({ length: 200 }, (_, index) => {
    const [before, start] = [text.textContent, performance.now()];
    slider.valueAsNumber = (((index + 1) * 0.618) % 1) * Number(slider.max);
    slider.dispatchEvent(new Event("input"));
    text.getBoundingClientRect();
    const time = performance.now() - start;
    if (text.textContent === before) throw new Error("The seek changed nothing");
    return time;
  });
}

async function playerCost(directory: string): Promise<void> {
  const log = String(plainText(FRAMES * 80)).split(/(?<=\n)/);
  const workloads = { "a log": (index: number) => log[index] ?? "", "full repaints": tuiFrame };
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    for (const [name, outputOf] of Object.entries(workloads)) {
      const html = renderHtml(film(outputOf));
      const path = join(directory, "player.html");
      writeFileSync(path, html);
      report(`player: size, 10,000 frames of ${name}`, html.length / 1e6, {
        atMost: 5,
        unit: " MB",
      });
      const page = await browser.newPage();
      const start = performance.now();
      await page.goto(pathToFileURL(path).href);
      await page.locator(".counter").waitFor();
      const load = performance.now() - start;
      const seeks = (await page.evaluate(timeSeeks)).sort((a, b) => a - b);
      const target = { atMost: Number(ANIMATION_FRAME.toFixed(1)), unit: " ms" };
      const detail = milliseconds({ median: median(seeks), slowest: seeks.at(-1) ?? 0, load });
      report(`player: seek, 95th percentile, ${name}`, seeks[189] ?? Number.NaN, target, detail);
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

const directory = mkdtempSync(join(tmpdir(), "ghostspec-"));
try {
  await traceCost(directory);
  await playerCost(directory);
} finally {
  rmSync(directory, { recursive: true, force: true });
}
