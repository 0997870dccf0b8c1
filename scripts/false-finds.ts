// Counts what redaction finds in real output that holds no secret. `--show` prints each find, and
// other arguments pick sources. It reads only manuals, help, and this repository and its packages.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { createDetector } from "../src/redact/detector.js";
import { mergeFinds } from "../src/redact/find.js";
import { unstyled } from "../src/redact/redactor.js";

const MOST_IN_10_000 = 1;
const MAN_PAGES = 600;
const PROGRAMS =
  `apt-get awk bash cargo cp curl date diff dpkg ffmpeg find gcc git gpg grep gzip less ls
  make mount node npm openssl passwd perl pip psql python3 rsync sed sort ssh ssh-keygen su sudo tar
  tmux unzip useradd vim wget xz zip`.split(/\s+/);
const MORE_HELP = [
  ["curl", "--help", "all"],
  ["npm", "-l"],
  ["node", "--v8-options"],
  ["git", "help", "--config"],
  ["pip", "install", "--help"],
  ...["enc", "pkcs12", "req", "s_client"].map((command) => ["openssl", command, "-help"]),
];
/** Tests of redaction hold made-up secrets, which it is right to find. */
const WITH_SECRETS = [
  "*redact*",
  "src/publish/*.test.ts",
  "src/cli/publish.test.ts",
  "src/cli/sharing*.test.ts",
  "*secrets.support.ts",
  "src/secrets/*.test.ts",
  "scripts/fuzz/publish-targets.ts",
];

/** What a program prints, or nothing if it is not installed. */
function output([program = "", ...args]: string[]): string {
  const env = { ...process.env, MANWIDTH: "100", MANPAGER: "cat" };
  const { stdout, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env,
    input: "",
  });
  return (stdout ?? "") + (program === "man" ? "" : (stderr ?? ""));
}

function evenly<Item>(items: Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, index) => index % step === 0);
}

const files = (...patterns: string[]): string[] => globSync(patterns, { dot: true }).sort();
const read = (file: string): string => readFileSync(file, "utf8");

const SOURCES: Record<string, () => string[]> = {
  help: () => [...PROGRAMS.map((program) => [program, "--help"]), ...MORE_HELP].map(output),
  // Each section is sampled alone, so that one tool with thousands of pages does not drown the rest.
  man: () =>
    ["1", "3", "5", "7", "8"]
      .flatMap((section) => evenly(files(`/usr/share/man/man${section}/*`), MAN_PAGES / 5))
      .map((page) => output(["man", "-l", page])),
  history: () => [
    output([
      "git",
      "log",
      "-p",
      "--",
      "src",
      "scripts",
      "bench",
      ...WITH_SECRETS.map((path) => `:!${path}`),
    ]),
    output(["git", "log", "--format=fuller", "--raw", "--no-abbrev"]),
    output(["git", "log", "--oneline"]),
    output(["git", "log", "--format=%s %H"]),
  ],
  locks: () => [
    ...files("package-lock.json", "node_modules/**/{*.lock,*-lock.json,*-lock.yaml}").map(read),
    output(["sha256sum", ...files("src/**")]),
  ],
  tests: () => [
    output([
      "npx",
      "vitest",
      "run",
      "--maxWorkers=1",
      "--reporter=verbose",
      "src/model",
      "src/redact/screens",
      "src/redact/screen-masker",
    ]),
  ],
};

const show = process.argv.includes("--show");
const wanted = process.argv.slice(2).filter((argument) => argument !== "--show");
const detect = await createDetector({});
const total = { lines: 0, finds: 0 };
for (const name of wanted.length > 0 ? wanted : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  if (!source) throw new Error(`No source ${name}: choose from ${Object.keys(SOURCES).join(", ")}`);
  let [lines, finds] = [0, 0];
  for (const text of source().map(unstyled)) {
    lines += text.split("\n").length - 1;
    for (const { start, end, reason } of mergeFinds(detect(text))) {
      finds++;
      const before = text.slice(Math.max(0, start - 60), start);
      if (show)
        console.log(`  ${reason}: ${JSON.stringify(`${before}«${text.slice(start, end)}»`)}`);
    }
  }
  console.log(`${name}: ${finds} in ${lines} lines`);
  total.lines += lines;
  total.finds += finds;
}
const rate = (total.finds / total.lines) * 10_000;
console.log(`all: ${total.finds} in ${total.lines} lines, or ${rate.toFixed(2)} in 10,000`);
if (!(rate < MOST_IN_10_000)) process.exitCode = 1;
