import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { bundle } from "./bundle.js";
import { COMMONJS_OUTPUT } from "./bundle-commonjs.js";

const TYPES = "dist/types";
const ALL_TYPES = "dist/all-types";

/** The declarations that the entry points reach. The others are of no use to anyone. */
function publicDeclarations(): string[] {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = Object.values<{ types?: string }>(exports).flatMap(({ types }) => types ?? []);
  const files = new Set(entries.map((path) => relative(TYPES, path)));
  for (const file of files) {
    const text = readFileSync(join(ALL_TYPES, file), "utf8");
    for (const [, name] of text.matchAll(/(?:from |import |import\()"(\.[^"]*)\.js"/g)) {
      files.add(join(dirname(file), `${name}.d.ts`));
    }
  }
  return [...files];
}

rmSync("dist", { recursive: true, force: true });
await bundle();
const options = ["--project", "tsconfig.build.json", "--outDir", ALL_TYPES];
// Through Node, since what Windows has in node_modules/.bin only a shell can run.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...options], {
  stdio: "inherit",
});
for (const file of publicDeclarations()) {
  cpSync(join(ALL_TYPES, file), join(TYPES, file));
  // Again, in the folder where TypeScript reads them as CommonJS.
  cpSync(join(ALL_TYPES, file), join(COMMONJS_OUTPUT, "types", file));
}
rmSync(ALL_TYPES, { recursive: true });
