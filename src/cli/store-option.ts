import { join } from "node:path";
import { InvalidArgumentError } from "commander";
import { DEFAULT_STORE, projectRoot } from "../publish/project.js";

/** An unset shell variable must not send a publish to the working directory. */
export function storeOption(text: string): string {
  if (text.trim() !== "") return text;
  throw new InvalidArgumentError("Give a directory or s3://bucket/prefix.");
}

export function configuredStore(flag: string | undefined): string | undefined {
  return flag ?? (process.env.GHOSTSPEC_STORE || undefined);
}

export const defaultStore = (): string => join(projectRoot("."), DEFAULT_STORE);
