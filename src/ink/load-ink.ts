import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkPeers, installedVersion } from "./peers.js";

export interface InkParts extends Pick<typeof import("ink"), "render" | "useStdout" | "useStderr"> {
  react: Pick<typeof import("react"), "createElement" | "useLayoutEffect">;
  /** The instance of chalk that Ink colours its text with. */
  chalk: { level: number };
}

/** The modules of Ink 6 that lead to its check for CI. All others stay shared with the app. */
const CI_AWARE = ["./render.js", "./ink.js", "./write-synchronized.js"];

const asModule = (source: string): string =>
  `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;

/** A second copy of one of Ink's modules, with its imports resolved and told that this is not CI. */
function outsideCi(file: string): string {
  const { resolve } = createRequire(file);
  const source = readFileSync(file, "utf8")
    .replace(/^\/\/# sourceMappingURL=.*/m, "")
    .replace(/^(import [^;]*?['"])([^'"]+)(?=['"];)/gm, (_, start: string, name: string) => {
      if (name === "is-in-ci") return start + asModule("export default false");
      if (CI_AWARE.includes(name)) return start + outsideCi(resolve(name));
      return (
        start + (isBuiltin(name) ? name : pathToFileURL(resolve(name)).href.replaceAll("'", "%27"))
      );
    });
  return asModule(`${source}\n//# sourceURL=${pathToFileURL(file).href}`);
}

/**
 * Ink 6 decides once, when it is imported, whether it runs in CI, and there it paints nothing until
 * it exits. It has no option for that, and the spec may have imported it first.
 */
export async function loadInk(): Promise<InkParts> {
  checkPeers(import.meta.url);
  const { render, useStdout, useStderr } = await import("ink");
  const { default: react } = await import("react");
  const entry = createRequire(import.meta.url).resolve("ink");
  const dependency = async <Export>(name: string): Promise<Export> =>
    (await import(pathToFileURL(createRequire(entry).resolve(name)).href)).default;
  const chalk = await dependency<InkParts["chalk"]>("chalk");
  const parts = { render, useStdout, useStderr, react, chalk };
  const isInk6 = installedVersion("ink", import.meta.url)?.startsWith("6.");
  if (!isInk6 || !(await dependency<boolean>("is-in-ci"))) return parts;
  return { ...parts, render: (await import(outsideCi(join(dirname(entry), "render.js")))).default };
}
