// The first two plugins shorten the time from `import` to a first session.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";

/**
 * Loads each of Node's own modules when a name from it is first used. Imported the usual way,
 * `crypto`, `child_process` and `fs` would each take longer than the first session does.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(build) {
    // A dynamic import is lazy already, and would get no names from the proxy.
    build.onResolve({ filter: /^node:/ }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path, external: true } : { path, namespace: "builtin" },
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
