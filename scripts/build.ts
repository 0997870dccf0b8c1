import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { bundle } from "./bundle.js";
import { COMMONJS_OUTPUT } from "./bundle-commonjs.js";

rmSync("dist", { recursive: true, force: true });
await bundle();
execFileSync("node_modules/.bin/tsc", ["--project", "tsconfig.build.json"], { stdio: "inherit" });
// The same declarations, in the folder where TypeScript reads them as CommonJS.
cpSync("dist/types", `${COMMONJS_OUTPUT}/types`, { recursive: true });
