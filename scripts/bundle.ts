import { readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

interface Manifest {
  exports: Record<string, string | { default: string }>;
  bin?: Record<string, string>;
}

/** Two folders deep, like the source, so that paths relative to a module hold in both. */
const OUTPUT = "dist/lib";

function entryPoints(): Record<string, string> {
  const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const exported = Object.values(manifest.exports).flatMap((target) =>
    typeof target === "string" ? [] : [target.default],
  );
  const names = [...exported, ...Object.values(manifest.bin ?? {})].map((file) =>
    basename(file, ".js"),
  );
  return Object.fromEntries(
    names.map((name) => [name, name === "index" ? "src/index.ts" : `src/${name}/index.ts`]),
  );
}

/** Builds the JavaScript of every entry point that package.json names. */
export async function bundle(): Promise<void> {
  rmSync(OUTPUT, { recursive: true, force: true });
  await build({
    entryPoints: entryPoints(),
    outdir: OUTPUT,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    logLevel: "warning",
  });
}
