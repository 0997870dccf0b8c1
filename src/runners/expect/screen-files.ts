// node:test cannot read a snapshot without comparing it, and Node 20 has none. So each screen gets
// a text file of its own, under `__screens__` beside the spec.
import { basename, dirname, join, resolve } from "node:path";
import { ScreenFile, type StoredScreen, type StoreMode } from "../../assert/index.js";
import type { CallSite } from "../../session/index.js";
import { specPlace } from "../../trace/source-lines.js";
import { currentRun } from "../follow-sessions.js";
import { shortHash, slug } from "../test-identity.js";
import { storedOnSuccess } from "./storing.js";

const UPDATE_FLAG = "--test-update-snapshots";

/** For each test, how often each name has been used. Screens outside any test count as one test. */
const counts = new WeakMap<object, Map<string, number>>();

const isSet = (name: string): boolean => !["", "0", "false"].includes(process.env[name] ?? "");

function storeMode(): StoreMode {
  const flags = [...process.execArgv, ...process.argv];
  if (flags.includes(UPDATE_FLAG) || isSet("GHOSTSPEC_UPDATE")) return "update";
  return isSet("CI") ? "compare" : "create";
}

/** Read now, since an app attached with `global` hides CI from the environment. */
const MODE = storeMode();

export function screenFileFor(hint: string | undefined, site: () => CallSite): StoredScreen {
  const run = currentRun();
  const test = run?.test.identity();
  const spec = test ? resolve(test.root, test.file) : hint && specPlace(site().stack)?.path;
  if (!spec) {
    throw new TypeError('Outside a test, toMatchScreen needs a name, as in { name: "menu" }');
  }
  const name = [test?.name, hint].filter(Boolean).join(" > ");
  // A slug drops case and punctuation, and the hash keeps such names apart.
  const stem = [slug(name), shortHash([name, test?.id ?? 1])].filter(Boolean).join("-");
  // With its dots, `node --test` would take the folder for a spec.
  const path = join(dirname(spec), "__screens__", basename(spec).replaceAll(".", "-"), stem);
  const used = counts.get(run ?? counts) ?? new Map<string, number>();
  const count = (used.get(path) ?? 0) + 1;
  counts.set(run ?? counts, used.set(path, count));
  return storedOnSuccess(new ScreenFile(`${path}${count > 1 ? `-${count}` : ""}.txt`, MODE), run);
}
