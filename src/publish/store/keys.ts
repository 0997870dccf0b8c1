import { quote } from "../../model/index.js";

export const MAX_OBJECT_BYTES = 512 * 1024 * 1024;
export const TOO_LARGE = "past the limit of 512 MiB for one stored object";

export const isName = (name: string): boolean => /^\w[\w.-]{0,199}$/.test(name);

export function checkKey(key: string): string {
  if (key.split("/").every(isName)) return key;
  throw new RangeError(`${quote(key)} is not a key of a store`);
}
