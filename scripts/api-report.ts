// Compares the built package's public API with the reports in api/. With --write, renews them.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { createPatch } from "diff";

const SCRATCH = resolve(".ghostspec/api");

function typesReport(name: string, types: string): string {
  const ignore = { default: { logLevel: ExtractorLogLevel.None, addToApiReportFile: false } };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: resolve(types),
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            module: "nodenext",
            target: "esnext",
            strict: true,
            skipLibCheck: true,
            types: ["node"],
          },
          files: [resolve(types)],
        },
      },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: name,
        reportFolder: SCRATCH,
        reportTempFolder: join(SCRATCH, "temporary"),
      },
      messages: { extractorMessageReporting: ignore, tsdocMessageReporting: ignore },
    },
  });
  const messageCallback = (message: { handled: boolean }): void => {
    message.handled = true;
  };
  Extractor.invoke(config, { localBuild: true, messageCallback });
  const report = readFileSync(join(SCRATCH, `${name}.api.md`), "utf8");
  // The extractor leaves out what a module adds to another's types, as the matchers do.
  const declarations = readFileSync(types, "utf8");
  const added = declarations.includes("declare module") ? declarations : "";
  return `${/```ts\n(.*)```/s.exec(report)?.[1]}${added}`
    .replace(/^\s*(\/\/|\/\*\*).*\n/gm, "")
    .trim()
    .concat("\n");
}

/** The help of a command, and of each one under it. */
function helpReport(command: string[]): string {
  const help = execFileSync(process.execPath, ["dist/lib/cli.js", ...command, "--help"], {
    encoding: "utf8",
  });
  const listed = /^Commands:\n((?: .*\n)*)/m.exec(help)?.[1] ?? "";
  const names = Array.from(listed.matchAll(/^ {2}([a-zA-Z]+)/gm), (match) => match[1] as string);
  return [
    help,
    ...names.filter((name) => name !== "help").map((name) => helpReport([...command, name])),
  ].join("\n");
}

mkdirSync(SCRATCH, { recursive: true });
const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const reports = new Map([["cli", helpReport([])]]);
for (const target of Object.values<string | { types: string; default: string }>(exports)) {
  if (typeof target === "string") continue;
  const name = basename(target.default, ".js");
  reports.set(name, typesReport(name, target.types));
}

for (const [name, report] of reports) {
  const file = `api/${name}.txt`;
  const stored = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (stored === report) continue;
  if (process.argv.includes("--write")) {
    writeFileSync(file, report);
    continue;
  }
  console.error(createPatch(file, stored, report));
  console.error("The public API changed. If no user's program breaks, run `make api`.\n");
  process.exitCode = 1;
}
