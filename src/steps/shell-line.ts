import { dirname, resolve } from "node:path";
import { shellWord } from "../recording/command-line.js";
import { someText } from "./values.js";

/**
 * A line for `setup` or `exec`. Only the shell reads its variables, so `${HOME}` is the workspace's.
 * It is told `SPEC_DIR` as a variable too, since a path that is pasted in would be read as code.
 */
export const shellLine = someText.to((line, yaml) =>
  /\$\{?SPEC_DIR\b/.test(line)
    ? `SPEC_DIR=${shellWord(resolve(dirname(yaml.position.file)))}; ${line}`
    : line,
);
