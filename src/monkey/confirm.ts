// Makes a sighting into a find: shrinks it, plays it again for its rate, and saves its spec and trace.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { now } from "../live/clock.js";
import { failingScreen } from "../render/failing-screen.js";
import type { RunEntry } from "../render/run-data.js";
import { saveTraces } from "../runners/save-traces.js";
import type { Session } from "../session/index.js";
import { readSpec, type TestCase } from "../spec/parse-spec.js";
import { runTest } from "../spec/run-test.js";
import { type TraceLog, traceSession } from "../trace/index.js";
import type { Sighting } from "./explore.js";
import { checksOfFind, stepsOfFind } from "./find-spec.js";
import type { MonkeyStep } from "./inputs.js";
import { type Replayed, replay } from "./replay.js";
import { describeFind, type MonkeyFind } from "./report.js";
import { shrink } from "./shrink.js";
import { readDraft, storedGoldens } from "./spec-files.js";
import type { SpecTemplate } from "./spec-template.js";
import type { Symptom } from "./symptoms.js";
import type { Target } from "./target.js";

export interface Setting {
  target: Target;
  /** Absent for an app in memory. */
  template: SpecTemplate | undefined;
  firstWords: readonly string[];
  out: string;
  signal: AbortSignal;
}

export interface Confirmed {
  find: MonkeyFind;
  /** What the page shows of it. */
  entry: Pick<RunEntry, "message" | "screen">;
}

const REPLAYS = 3;
const SHRINK_TIME = 120_000;
/** Each try at a hang lasts as long as the deadline. The result is then tried with the real one. */
const HANG_DEADLINE = 1000;
/** After Ctrl+C, what has been found is still played once and saved. */
const NEVER = new AbortController().signal;

async function shrunk(
  sighting: Sighting,
  { target, signal }: Setting,
): Promise<Replayed | undefined> {
  const { symptom } = sighting;
  const isHang = symptom.check === "hang" || symptom.check === "unread";
  const changes = isHang ? { deadline: HANG_DEADLINE } : {};
  const end = now() + SHRINK_TIME;
  let last: Replayed | undefined;
  const attempt = async (steps: MonkeyStep[]): Promise<MonkeyStep[] | undefined> => {
    // A start that fails says only that this try has not shown the bug.
    const replayed = await replay(target, symptom, steps, signal, changes).catch(() => undefined);
    last = replayed ?? last;
    return replayed?.steps;
  };
  const steps = await shrink(sighting, attempt, () => signal.aborted || now() >= end);
  if (last && !isHang) return last;
  const again = (some: MonkeyStep[]) => replay(target, symptom, some, NEVER).catch(() => undefined);
  return (await again(steps)) ?? (signal.aborted ? undefined : again(sighting.steps));
}

/** A path that is free, or that holds this very text. An earlier run's find is never replaced. */
function stemFor(out: string, { check }: Symptom, text: string | undefined): string {
  for (let number = 1; ; number++) {
    const stem = join(out, `${check}-${number}`);
    const spec = `${stem}.spec.yml`;
    if (existsSync(spec) ? readFileSync(spec, "utf8") === text : !existsSync(`${stem}.html`))
      return stem;
  }
}

/** Moves a trace's player beside its find. */
async function keepTrace(player: string | undefined, stem: string) {
  if (!player) return {};
  const dump = player.replace(/\.html$/, ".dump");
  const { screen } = await failingScreen(dump);
  writeFileAtomically(`${stem}.html`, readFileSync(player));
  for (const path of [player, dump]) rmSync(path);
  return { trace: `${stem}.html`, screen };
}

/** The rate is that of the saved spec itself, run as `ghostspec test` runs it. */
async function saveSpec(
  symptom: Symptom,
  replayed: Replayed,
  template: SpecTemplate,
  setting: Setting,
) {
  const { target, firstWords, out, signal } = setting;
  const run = async (test: TestCase, traced: boolean) => {
    const options = {
      goldens: storedGoldens(),
      signal: NEVER,
      traced,
      keep: false,
      onWarning() {},
    };
    const outcome = await runTest(test, options);
    // A step that fails on the way there, as the first may on a slow start, is not this find.
    const { position = test.position } = (symptom.check === "hang" && test.steps.at(-1)) || {};
    return typeof outcome !== "string" && outcome.line === position.line ? outcome : undefined;
  };
  const checks = checksOfFind(symptom, replayed, target.options.checks ?? {});
  const textWith = (pauses: boolean): string =>
    template.text(
      `${symptom.check}: ${symptom.cause}`,
      checks,
      stepsOfFind(symptom, replayed, firstWords, pauses),
    );
  const isPlain = signal.aborted || (await run(readDraft(textWith(false), out), false));
  const text = textWith(!isPlain);
  const stem = stemFor(out, symptom, text);
  const spec = `${stem}.spec.yml`;
  writeFileAtomically(spec, text);
  const test = readSpec(spec)[0] as TestCase;
  let [replays, failures] = [0, 0];
  let first: Awaited<ReturnType<typeof run>>;
  do {
    const failure = await run(test, !first);
    first ??= failure;
    if (failure) failures++;
  } while (++replays < REPLAYS && !signal.aborted);
  return {
    spec,
    replays,
    failures,
    message: first?.message,
    ...(await keepTrace(first?.trace, stem)),
  };
}

/** For what no spec can say. */
async function saveTrace(find: MonkeyFind, symptom: Symptom, { target, out, signal }: Setting) {
  let [replays, failures] = [0, 0];
  let kept: TraceLog | undefined;
  do {
    let log: TraceLog | undefined;
    const watch = (session: Session): void => {
      if (!kept) log = traceSession(session, { ...target.options });
    };
    if (!(await replay(target, symptom, find.steps, NEVER, {}, watch))) continue;
    failures++;
    kept ??= log;
  } while (++replays < REPLAYS && !signal.aborted);
  const message = describeFind(find);
  const stem = stemFor(out, symptom, undefined);
  const test = { root: process.cwd(), file: "monkey", name: find.cause, id: stem };
  const { players } = await saveTraces(test, kept ? [kept] : [], { message });
  return { replays, failures, message, ...(await keepTrace(players[0], stem)) };
}

/** Gives nothing for a hang that did not come again, since a slow machine may explain that. */
export async function confirm(
  sighting: Sighting,
  setting: Setting,
): Promise<Confirmed | undefined> {
  const { check } = sighting.symptom;
  const isCertain = check !== "hang" && check !== "unread";
  const once = { symptom: sighting.symptom, steps: sighting.steps, lines: [], failedExit: false };
  const replayed = (await shrunk(sighting, setting)) ?? (isCertain ? once : undefined);
  if (!replayed) return undefined;
  const { symptom, steps } = replayed;
  const find: MonkeyFind = { check, cause: symptom.cause, steps, replays: 0, failures: 0 };
  const { template } = setting;
  const { message, screen, ...saved } =
    template && check !== "invariant"
      ? await saveSpec(symptom, replayed, template, setting)
      : await saveTrace(find, symptom, setting);
  return { find: { ...find, ...saved }, entry: { message, screen } };
}
