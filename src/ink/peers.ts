import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { findUpward } from "../files/paths.js";
import { unlessThrown } from "../files/unless.js";

const OLDEST_MAJOR = { ink: 6, react: 19 };

/** The version that an import from the file `from` would get. Ink does not export its manifest. */
export function installedVersion(name: string, from: string): string | undefined {
  const entry = unlessThrown(() => createRequire(from).resolve(name));
  const directory = entry && findUpward(dirname(entry), "package.json");
  if (!directory) return undefined;
  return JSON.parse(readFileSync(join(directory, "package.json"), "utf8")).version;
}

/** The package takes any version of its optional peers, so that they never block an install. */
export function checkPeers(from: string): void {
  const faults = Object.entries(OLDEST_MAJOR).flatMap(([name, oldest]) => {
    const version = installedVersion(name, from);
    if (version === undefined) return `${name} is not installed`;
    // React's experimental builds are numbered 0.0.0.
    const fits = Number.parseInt(version, 10) >= oldest || version.startsWith("0.0.0-");
    return fits ? [] : `${name} is ${version}`;
  });
  if (faults.length === 0) return;
  throw new Error(
    `ghostspec/ink needs ink ${OLDEST_MAJOR.ink} and react ${OLDEST_MAJOR.react} or newer, but ` +
      `${faults.join(" and ")}. Run \`npm install ink react\`, or test the app as a command.`,
  );
}
