import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkOptionNames, didYouMean, quote } from "../model/index.js";
import { SHELL_PROPERTIES } from "./builtin/config.js";
import { builtinSceneRegistry } from "./builtin/registry.js";
import { shellScene } from "./builtin/shell.js";

/** `builtin`, a builtin's name, a file, a glob, `!` and one of those, or one with properties. */
export type SceneEntry = string | { type?: string; src?: string; [property: string]: unknown };

export const DEFAULT_SCENES: readonly SceneEntry[] = [
  "builtin",
  ".ghostspec-scene/*.{ts,js,mts,mjs}",
];

const NOT_A_SCENE = /\.(?:d|test|spec)\.[cm]?[jt]s$/;

type Properties = Record<string, unknown>;

interface Wanted {
  properties: Properties;
  /** Only a glob led to it. */
  searched: boolean;
}

const isPath = (name: string): boolean => /[/.*]/.test(name);

/** Throws for an entry that is wrong whatever files exist. */
export function checkSceneEntry(entry: SceneEntry): void {
  const { name, properties, isFile } = parse(entry);
  if (isFile) return;
  const names = ["builtin", ...builtinSceneRegistry.keys()];
  if (!names.includes(name)) {
    const hint = didYouMean(name, names) || ` Give ${names.join(", ")} or a file.`;
    throw new TypeError(`There is no scene ${quote(name)}.${hint}`);
  }
  const [stray] = Object.keys(properties);
  if (builtinsNamed(name).includes("shell")) {
    checkOptionNames(`The ${name} scene`, properties, SHELL_PROPERTIES);
    // Making it checks its patterns.
    shellScene(properties);
  } else if (stray !== undefined) {
    throw new TypeError(`The ${name} scene has no options, so ${quote(stray)} does not apply.`);
  }
}

function parse(entry: SceneEntry) {
  if (typeof entry === "string") {
    const name = entry.replace(/^!/, "");
    return { name, properties: {}, excluded: name !== entry, isFile: isPath(name) };
  }
  const { type, src, ...properties } = entry ?? {};
  const name = src ?? type;
  if (typeof name !== "string" || name === "" || (type !== undefined && src !== undefined)) {
    throw new TypeError('A scene is a name, or has either a "type" or a "src".');
  }
  return { name, properties, excluded: false, isFile: src !== undefined || isPath(name) };
}

function builtinsNamed(name: string): string[] {
  return name === "builtin" ? [...builtinSceneRegistry.keys()] : [name];
}

/** By builtin name or absolute path. An exclusion holds wherever it stands in the list. */
export async function chooseSources(
  entries: readonly SceneEntry[],
  directory: string,
): Promise<Map<string, Wanted>> {
  const wanted = new Map<string, Wanted>();
  const unwanted: string[] = [];
  for (const entry of entries) {
    const { name, properties, excluded, isFile } = parse(entry);
    const { sources, searched } = isFile
      ? await filesNamed(name, directory)
      : { sources: builtinsNamed(name), searched: false };
    if (excluded) unwanted.push(...sources);
    for (const source of sources) {
      const before = wanted.get(source);
      wanted.set(source, {
        properties: { ...before?.properties, ...properties },
        searched: searched && (before?.searched ?? true),
      });
    }
  }
  for (const source of unwanted) wanted.delete(source);
  return wanted;
}

async function filesNamed(pattern: string, directory: string) {
  const path = resolve(directory, pattern);
  if (!/[*?{[]/.test(pattern) || existsSync(path)) return { sources: [path], searched: false };
  const { glob } = await import("tinyglobby");
  const found = await glob(pattern, { cwd: directory, absolute: true, expandDirectories: false });
  return { sources: found.filter((file) => !NOT_A_SCENE.test(file)).sort(), searched: true };
}
