import { closeSync, openSync } from "node:fs";

/** Lends a file that is open for reading to some synchronous work. */
export function withDescriptor<Result>(path: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
