// The first two plugins shorten the time from `import` to a first session.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { Plugin } from "esbuild";

/**
 * Loads each of Node's own modules when a name from it is first used. Imported the usual way,
 * `crypto`, `child_process` and `fs` would each take longer than the first session does.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(build) {
    // A dynamic import is lazy already, and would get no names from the proxy. And only an import
    // gets Jest 29's own `createRequire`, which finds the spec's modules and not the runner's.
    build.onResolve({ filter: /^node:/ }, ({ kind, path }) =>
      kind === "dynamic-import" || path === "node:module"
        ? { path, external: true }
        : { path, namespace: "builtin" },
    );
    // esbuild reads named imports as properties of an object with the same prototype as this one.
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `let loaded;
        const get = (_, name) => (loaded ??= process.getBuiltinModule("${path}"))[name];
        module.exports = Object.create(new Proxy({}, { get }));`,
    }));
  },
};

/**
 * Keeps all that `core` imports in one chunk. esbuild cuts chunks by which entry points reach each
 * file, so every entry point and every lazily imported module is made to reach all of it.
 */
export function oneCoreChunk(core: string): Plugin {
  return {
    name: "one-core-chunk",
    setup(build) {
      const roots = new Set<string>();
      build.onResolve({ filter: /^\.|^src\// }, ({ kind, path, resolveDir }) => {
        if (kind === "entry-point" || kind === "dynamic-import") {
          roots.add(resolve(resolveDir, path).replace(/\.js$/, ".ts"));
        }
        return undefined;
      });
      build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        if (!roots.has(path) || path === resolve(core)) return undefined;
        const source = await readFile(path, "utf8");
        const line = `import ${JSON.stringify(resolve(core))};`;
        // A shebang must stay first.
        const contents = source.replace(/^(#!.*\n)?/, (shebang) => shebang + line);
        return { contents, loader: "ts" };
      });
    },
  };
}

/** Lets a browser's bundle share a file with code for Node, and fails if it uses that code. */
export const unusedBuiltins: Plugin = {
  name: "unused-builtins",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false }));
    build.onEnd(({ metafile }) => ({
      errors: Object.values(metafile?.outputs ?? {})
        .flatMap(({ imports }) => imports.filter(({ path }) => path.startsWith("node:")))
        .map(({ path }) => ({ text: `The player uses ${path}, which no browser has` })),
    }));
  },
};

/** Puts the values that a module exports in place of its code, so that nothing it imports is loaded. */
export function precomputed(file: string): Plugin {
  return {
    name: "precomputed",
    setup(build) {
      build.onLoad({ filter: new RegExp(`${basename(file)}$`) }, ({ path }) => {
        if (path !== resolve(file)) return undefined;
        // In a process of its own, since a watching test runner would keep the first result.
        const program = "console.log(JSON.stringify({ ...(await import(process.argv[1])) }))";
        const args = ["--import=tsx", "--input-type=module", "--eval", program, path];
        const values = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
        const exports = Object.entries(values).map(
          ([name, value]) => `export const ${name} = ${JSON.stringify(value)};`,
        );
        return { contents: exports.join("\n") };
      });
    },
  };
}
