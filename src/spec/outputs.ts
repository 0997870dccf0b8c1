// The files that tests write, of which no two may be one file.
import { resolve } from "node:path";
import { displayPath } from "../files/paths.js";
import { placeOf, YamlError } from "../files/yaml-value.js";
import { quote } from "../model/index.js";
import { goldenPath } from "../script/goldens.js";
import { flatSteps } from "../steps/step.js";
import type { TestCase } from "./parse-spec.js";

/** The same for two paths that are one file on macOS. */
export const fileKey = (path: string): string => resolve(path).normalize().toLowerCase();

export function goldensOf({ position, steps, variant }: TestCase): string[] {
  return flatSteps(steps).flatMap(({ action }) =>
    action.kind === "expect" && action.claim.is === "screen"
      ? resolve(goldenPath(position.file, [action.claim.name, ...variant]))
      : [],
  );
}

/** Refuses a test that would write over another's file. */
export class Outputs {
  readonly #goldens = new Map<string, string>();
  readonly #records = new Map<string, TestCase>();

  add(test: TestCase): void {
    for (const path of goldensOf(test)) {
      const other = this.#goldens.get(fileKey(path)) ?? path;
      this.#goldens.set(fileKey(path), other);
      if (other === path) continue;
      const both = [other, path].map((one) => quote(displayPath(one))).join(" and ");
      const cause = `the goldens ${both} are one file where case is ignored, as on macOS`;
      throw new YamlError(test.position, `${cause}. Rename one`);
    }
    const { record } = test.options;
    if (!record || test.skip) return;
    const rival = this.#records.get(fileKey(record));
    this.#records.set(fileKey(record), rival ?? test);
    if (!rival) return;
    const both = `${quote(test.name)} and ${quote(rival.name)} (${placeOf(rival.position)})`;
    const advice = "Give each test its own record, with one size and one theme";
    throw new YamlError(test.position, `${both} both record to ${displayPath(record)}. ${advice}`);
  }
}
