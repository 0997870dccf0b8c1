// A failed test stores no screen. A hook can still fail a test after every hook of ours has run, so
// the verdict is known only as the process exits.
import { existsSync, readFileSync, rmSync } from "node:fs";
import type { ScreenFile, StoredScreen } from "../../assert/index.js";
import { writeFileAtomically } from "../../files/atomic-write.js";
import type { TestRun } from "../test-run.js";
import { hasFailed, someTestFailed } from "./node-test.js";

const atExit: ((code: number) => void)[] = [];

function onExit(action: (code: number) => void): void {
  if (atExit.push(action) > 1) return;
  process.on("exit", (given) => {
    const code = Number(process.exitCode ?? given);
    for (const one of atExit) one(code);
  });
}

/** A failure that is no test's, as of an error thrown between tests, may be any test's. */
function storeIfPassed(file: ScreenFile, run: TestRun): void {
  onExit((code) => {
    if (!hasFailed(run) && (code === 0 || someTestFailed())) file.store();
  });
}

/** An unknown runner may end its workers by force, so this stores now and takes it back later. */
function storeUntilFailed(file: ScreenFile): void {
  const before = existsSync(file.path) ? readFileSync(file.path) : undefined;
  file.store();
  onExit((code) => {
    if (code === 0) return;
    if (before) writeFileAtomically(file.path, before);
    else rmSync(file.path, { force: true });
  });
}

/** The file as a matcher sees it. `run` is the test that asks, if that is known. */
export function storedOnSuccess(file: ScreenFile, run: TestRun | undefined): StoredScreen {
  const match: StoredScreen["match"] = (actual) => {
    const result = file.match(actual);
    if (file.draft === undefined) return result;
    if (run) storeIfPassed(file, run);
    else storeUntilFailed(file);
    return result;
  };
  return { mode: file.mode, whenMissing: file.whenMissing, peek: () => file.peek(), match };
}
