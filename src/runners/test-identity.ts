import { createHash } from "node:crypto";

/** Tells a test from every other, in whichever worker or shard it runs. */
export interface TestIdentity {
  /** The project's directory. */
  root: string;
  project?: string;
  /** The spec, relative to `root`. */
  file: string;
  /** With the names of its suites. */
  name: string;
  /** Sets apart tests of one name in one file. */
  id?: string | number;
}

export const shortHash = (identity: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 10);

const MAX_SLUG_LENGTH = 60;

/** As much of a name as is safe in a file's name. */
export const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");
