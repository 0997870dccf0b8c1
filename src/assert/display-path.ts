import { isAbsolute, relative } from "node:path";

/** A path as short as it can be for someone in the working directory. */
export function displayPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith("..") || isAbsolute(near) ? path : near;
}
