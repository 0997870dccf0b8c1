import { randomInt } from "node:crypto";
import { join } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { kindMatching, refuseOtherKind } from "../files/own-kind.js";
import { defined } from "../files/unless.js";
import { after, now } from "../live/clock.js";
import { sandboxFault } from "../sandbox/index.js";
import { Watched } from "../session/index.js";
import { Avoided } from "./avoid.js";
import { type Confirmed, confirm } from "./confirm.js";
import { CannotExplore, Exploration } from "./explore.js";
import { RUNNING } from "./find-spec.js";
import {
  checkMonkeyOptions,
  checksFor,
  type MonkeyOptions,
  type MonkeyProgress,
} from "./options.js";
import { pageOf } from "./page.js";
import type { MonkeyReport } from "./report.js";
import { optionsOf, readDraft, runOpening } from "./spec-files.js";
import { SpecTemplate } from "./spec-template.js";
import type { Target } from "./target.js";
import { START_DEADLINE } from "./trial.js";

const DEFAULT_TIME = 60_000;
const DEFAULT_OUT = join(".ghostspec", "monkey");
const SHORT_SEEDS = 1_000_000;
const PROGRESS_EVERY = 100;
const PAGE = kindMatching("a run's page", /<title>ghostspec /);

async function inTime(attaching: unknown): Promise<void> {
  let cancel = (): void => {};
  const late = new Promise((_, reject) => {
    const cause = "app has not resolved. It must only attach the app, and not wait for its end";
    cancel = after(START_DEADLINE, () => reject(new CannotExplore(cause)));
  });
  await Promise.race([attaching, late]).finally(cancel);
}

function targetOf(
  options: MonkeyOptions,
  out: string,
): { target: Target; template?: SpecTemplate } {
  const { app, invariant, avoid = [], columns, rows, deadline, environment, workspace } = options;
  const common = { invariant, avoided: new Avoided(avoid) };
  if (app) {
    const checks = checksFor(options.checks);
    const given = {
      columns,
      rows,
      deadline,
      environment,
      checks,
      workspace: workspace ? { from: workspace } : undefined,
    };
    const prepare: Target["prepare"] = (session) => {
      const attached = app(session);
      // The promise of an attached app's end is for the crash check, and must not count as seen.
      return attached instanceof Watched ? undefined : inTime(attached);
    };
    return { target: { ...common, options: defined(given), prepare } };
  }
  const fault = options.sandbox === false ? undefined : sandboxFault();
  if (fault)
    throw new CannotExplore(
      `${fault}.\nWith --no-sandbox, or sandbox: false, random keys may do all that you may.`,
    );
  const template = new SpecTemplate(options, out);
  const test = readDraft(
    template.text("start", checksFor(template.checks, options.checks), [RUNNING]),
    out,
  );
  return {
    target: {
      ...common,
      options: optionsOf(test),
      prepare: (session) => runOpening(session, test),
    },
    template,
  };
}

/**
 * Explores a program with the keys that its screens offer, and gives the bugs that it met. It rejects
 * if the program never starts or never answers.
 */
export async function monkey(options: MonkeyOptions): Promise<MonkeyReport> {
  checkMonkeyOptions(options);
  const {
    time = DEFAULT_TIME,
    inputs = Infinity,
    finds = Infinity,
    jobs = 1,
    onProgress,
  } = options;
  const {
    out = DEFAULT_OUT,
    seed = randomInt(SHORT_SEEDS),
    signal = new AbortController().signal,
  } = options;
  const page = join(out, "index.html");
  refuseOtherKind(page, PAGE);
  const { target, template } = targetOf(options, out);
  const exploration = new Exploration(target, { time, inputs, finds }, signal);
  const { counts, sightings } = exploration;

  let phase: MonkeyProgress["phase"] = "exploring";
  let stopProgress = (): void => {};
  const tellProgress = (): void => {
    onProgress?.({ phase, inputs: counts.inputs, screens: counts.screens, finds: sightings.size });
    stopProgress = after(PROGRESS_EVERY, tellProgress);
  };
  if (onProgress) tellProgress();
  try {
    const began = now();
    await exploration.run(seed, jobs);
    const duration = Math.round(now() - began);
    const interrupted = signal.aborted;
    phase = "shrinking";
    const setting = { target, template, firstWords: exploration.firstWords ?? [], out, signal };
    const confirmed: Confirmed[] = [];
    const { warnings } = exploration;
    for (const sighting of sightings.values()) {
      const one = await confirm(sighting, setting);
      if (one) confirmed.push(one);
      else
        warnings.push(`This did not come again, so it is not counted: ${sighting.symptom.cause}`);
    }
    writeFileAtomically(page, pageOf(confirmed, exploration.screens, duration));
    return {
      seed,
      finds: confirmed.map(({ find }) => find),
      ...counts,
      duration,
      interrupted,
      warnings,
      page,
    };
  } finally {
    stopProgress();
  }
}
