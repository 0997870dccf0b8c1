// Reads and runs a spec's text just as `ghostspec test` would in the finds' directory.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { uniqueName } from "../files/temporary.js";
import { GoldenDrafts, Goldens, goldenPath } from "../script/goldens.js";
import { withProgramBeside } from "../script/open-session.js";
import type { Session, SessionOptions } from "../session/index.js";
import { readSpec, type TestCase } from "../spec/parse-spec.js";
import { StepRunner } from "../steps/runner.js";

export function readDraft(text: string, out: string): TestCase {
  const path = join(out, `.draft-${uniqueName()}.yml`);
  writeFileAtomically(path, text);
  try {
    return readSpec(path)[0] as TestCase;
  } finally {
    rmSync(path, { force: true });
  }
}

export const storedGoldens = (): GoldenDrafts => new GoldenDrafts(new Goldens("compare"));

export const optionsOf = (test: TestCase): SessionOptions =>
  withProgramBeside(test.commandFile, test.options);

/** Runs a test's steps but for the last, which is there only because a spec must expect something. */
export function runOpening(
  session: Session,
  { steps, position, variant }: TestCase,
): Promise<void> {
  const golden = (name: string) =>
    storedGoldens().at(goldenPath(position.file, [name, ...variant]));
  return new StepRunner(session, { golden, onWarning() {} }).runAll(steps.slice(0, -1));
}
