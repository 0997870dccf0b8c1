// Jest runs CommonJS in a sandbox that can load no ES module, so it gets a copy of the build. Node
// itself takes the "module-sync" condition, and has one copy whether it is imported or required.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { type Metafile, transform } from "esbuild";

export const COMMONJS_OUTPUT = "dist/cjs";

const require = createRequire(import.meta.url);

function packageType(directory: string): string | undefined {
  const manifest = join(directory, "package.json");
  if (!existsSync(manifest)) return packageType(dirname(directory));
  return JSON.parse(readFileSync(manifest, "utf8")).type;
}

/** By Node's rule for files, since under tsx every module can be required and looks alike. */
function isEsmOnly(name: string): boolean {
  if (name.startsWith("node:") || name === "@jest/globals") return false;
  const file = require.resolve(name);
  return file.endsWith(".js") ? packageType(dirname(file)) === "module" : file.endsWith(".mjs");
}

/** The built files and the packages that these files import, directly or not. */
function reach({ outputs }: Metafile, files: string[], lazyToo: boolean) {
  const [chunks, packages] = [new Set(files), new Set<string>()];
  for (const chunk of chunks) {
    for (const { path, kind, external } of outputs[chunk]?.imports ?? []) {
      if (lazyToo || kind !== "dynamic-import") (external ? packages : chunks).add(path);
    }
  }
  return { chunks: [...chunks], packages: [...packages] };
}

/** Converts the built files that `entries` reach, one by one, so that each still loads when needed. */
export async function bundleCommonJs(built: Metafile, entries: string[]): Promise<void> {
  const { chunks, packages } = reach(built, entries, true);
  const esmOnly = packages.filter(isEsmOnly);
  rmSync(COMMONJS_OUTPUT, { recursive: true, force: true });
  mkdirSync(COMMONJS_OUTPUT, { recursive: true });
  writeFileSync(join(COMMONJS_OUTPUT, "package.json"), '{ "type": "commonjs" }\n');
  copyFileSync("scripts/esm-only.cjs", join(COMMONJS_OUTPUT, "esm-only.js"));
  const banner = `"use strict";
const __url = require("node:url").pathToFileURL(__filename).href;
const __esmOnly = require("./esm-only.js");
require = __esmOnly.requireFor(require, ${JSON.stringify(esmOnly)});`;
  for (const chunk of chunks) {
    let source = readFileSync(chunk, "utf8");
    for (const { path, kind, external } of built.outputs[chunk]?.imports ?? []) {
      if (kind !== "dynamic-import") continue;
      const needed = external ? [path] : reach(built, [path], false).packages;
      const first = JSON.stringify(needed.filter((name) => esmOnly.includes(name)));
      const name = JSON.stringify(external ? path : `./${basename(path)}`);
      const load = `__esmOnly.preload(${first}).then(() => require(${name}))`;
      source = source.replaceAll(`import(${name})`, load);
    }
    const { code } = await transform(source, {
      format: "cjs",
      target: "node20.19",
      banner,
      define: { "import.meta.url": "__url" },
      logLevel: "warning",
    });
    writeFileSync(join(COMMONJS_OUTPUT, basename(chunk)), code);
  }
}
