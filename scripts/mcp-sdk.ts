// The MCP SDK installs at over 20 MB, so the package carries only the part that `ghostspec mcp` uses.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { noticeOf } from "./licence-notice.js";

const NAME = "mcp-sdk";
const PACKAGE = /node_modules\/((?:@[\w.-]+\/)?\w[\w.-]*)\//g;

/** Points the command's import of the SDK at the file that `bundleMcpSdk` writes. */
export const mcpSdkApart: Plugin = {
  name: "mcp-sdk-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\/sdk\.js$/ }, () => ({ path: `./${NAME}.js`, external: true }));
  },
};

/** The package of a file, and those that the SDK's own build has copied into it. */
function packagesIn(file: string): string[] {
  const regions = readFileSync(file, "utf8").match(/^\/\/#region .*/gm) ?? [];
  return [file, ...regions].flatMap((path) => [...path.matchAll(PACKAGE)].at(-1)?.[1] ?? []);
}

export async function bundleMcpSdk(directory: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: ["src/mcp/sdk.ts"],
    outfile: join(directory, `${NAME}.js`),
    banner: { js: `// Other people's code. Its licences are in ${NAME}.LICENSE.txt.` },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    metafile: true,
    logLevel: "warning",
  });
  const used = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const names = [...new Set(used.flatMap(([file]) => packagesIn(file)))].sort();
  const code = readFileSync(join(directory, `${NAME}.js`), "utf8");
  const notices = names.map((name) => noticeOf(name, code));
  writeFileSync(join(directory, `${NAME}.LICENSE.txt`), notices.join("\n"));
}
