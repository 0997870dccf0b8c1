import { statSync } from "node:fs";
import { extname } from "node:path";
import { FileError, onFile } from "../files/errors.js";
import { refuseOtherKind } from "../files/own-kind.js";
import { quote } from "../model/index.js";
import { DUMP } from "../recording/kinds.js";
import { UsageError } from "./errors.js";
import { EXPORT_FORMATS } from "./export/formats.js";

/** Refuses, before any work is done, an output that was surely not meant to hold a dump. */
export function checkDumpName(command: string, output: string): void {
  const extension = extname(output).slice(1).toLowerCase();
  if (Object.hasOwn(EXPORT_FORMATS, extension)) {
    throw new UsageError(`${command} writes a dump. Write one, then export it to ${quote(output)}`);
  }
  if (extension === "yml" || extension === "yaml") {
    throw new UsageError(`${command} writes a dump, and ${quote(output)} is the name of a script`);
  }
  if (onFile(output, "write", () => statSync(output, { throwIfNoEntry: false }))?.isDirectory()) {
    throw new FileError(output, "cannot write it: it is a directory");
  }
  refuseOtherKind(output, DUMP);
}
