import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { bundleCommonJs } from "./bundle-commonjs.js";
import { lazyBuiltins, oneCoreChunk, precomputed, unusedBuiltins } from "./bundle-plugins.js";
import { noticeOf } from "./licence-notice.js";
import { bundleMcpSdk, mcpSdkApart } from "./mcp-sdk.js";
import { inPackage } from "./package-folder.js";

interface Manifest {
  exports: Record<string, string | { default: string; require?: unknown }>;
  bin: Record<string, string>;
}

/** Two folders deep, like the source, so that paths relative to a module hold in both. */
const OUTPUT = "dist/lib";

const CORE = "src/index.ts";

/**
 * One file of each of these packages is built in. As a dependency, msgpackr would bring an addon with
 * an install script, for speed that we do not need. The others take 3 MB, and we use a few functions.
 */
const BUILT_IN = {
  diff: "libesm/diff/array.js",
  msgpackr: "unpack.js",
  valibot: "dist/index.mjs",
};

const builtIn: Plugin = {
  name: "built-in",
  setup(build) {
    for (const [name, file] of Object.entries(BUILT_IN)) {
      const path = inPackage(name, file);
      build.onResolve({ filter: new RegExp(`^${name}(?:/|$)`) }, () => ({ path }));
    }
  },
};

function sourceOf(name: string): string {
  if (name === "index") return CORE;
  const adapter = `src/runners/${name}/index.ts`;
  return existsSync(adapter) ? adapter : `src/${name}/index.ts`;
}

function entryPoints(files: string[]): Record<string, string> {
  const names = files.map((file) => basename(file, ".js"));
  return Object.fromEntries(names.map((name) => [name, sourceOf(name)]));
}

async function bundleForNode(files: string[], plugins: Plugin[]): Promise<Metafile> {
  const { metafile } = await build({
    metafile: true,
    entryPoints: entryPoints(files),
    outdir: OUTPUT,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    plugins: [lazyBuiltins, builtIn, ...plugins],
    logLevel: "warning",
  });
  return metafile;
}

/** The scripts and styles of the player, the run's page, the web channel's page and the store's viewer. */
async function bundlePlayer(): Promise<void> {
  await build({
    entryPoints: [
      { in: "src/player/main.ts", out: "player" },
      { in: "src/player/main.css", out: "player" },
      { in: "src/player/run/main.ts", out: "run" },
      { in: "src/player/run/main.css", out: "run" },
      { in: "src/relay/web/page/main.ts", out: "live" },
      { in: "src/relay/web/page/main.css", out: "live" },
      { in: "src/publish/viewer/browser/main.ts", out: "viewer" },
    ],
    outdir: "dist/player",
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins: [unusedBuiltins],
    // Such code is dropped with them, but esbuild warns before it drops anything.
    logOverride: { "empty-import-meta": "silent" },
    logLevel: "warning",
  });
}

/** node-pty's package is 26 MB, nearly all for Windows, and has install scripts. We need only its addon. */
function copyPtyAddons(): void {
  rmSync("dist/pty", { recursive: true, force: true });
  for (const system of ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64"]) {
    const folder = join("dist/pty", system);
    cpSync(inPackage("node-pty", "prebuilds", system), folder, { recursive: true });
  }
  writeFileSync("dist/pty/LICENSE.txt", noticeOf("node-pty"));
}

/** Builds the player, and the JavaScript of every entry point that package.json names. */
export async function bundle(): Promise<void> {
  rmSync(OUTPUT, { recursive: true, force: true });
  copyPtyAddons();
  await bundlePlayer();
  const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const exported = Object.values(manifest.exports).flatMap((target) =>
    typeof target === "string" ? [] : [target],
  );
  const built = await bundleForNode(
    exported.map((target) => target.default),
    [oneCoreChunk(CORE)],
  );
  await bundleCommonJs(
    built,
    exported.flatMap((target) => (target.require ? normalize(target.default) : [])),
  );
  // Built apart, so that a command which needs no emulator loads none.
  await bundleForNode(Object.values(manifest.bin), [
    mcpSdkApart,
    precomputed("src/cli/session/step-commands.ts"),
    oneCoreChunk("src/cli/main.ts"),
  ]);
  await bundleMcpSdk(OUTPUT);
  for (const name of Object.keys(BUILT_IN))
    writeFileSync(join(OUTPUT, `${name}.LICENSE.txt`), noticeOf(name));
}
