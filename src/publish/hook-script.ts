import { CAPTURES } from "./project.js";

/** The first and the last line of ours. Releases know each other's hooks by the first. */
export const SIGNATURE =
  "# Written by `ghostspec publish --install-hook`, which replaces it when run again.";
const END = "# The end of ghostspec's part. Lines after this one are kept.\n";

/** The suffix of the hook that was there before. */
export const KEPT = ".before-ghostspec";

const SHELL = /^#! *((?:\/usr\/bin\/env +|\S*\/)(?:ba|da|k|z)?sh(?: +-[a-z]+)?) *\n/;

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
const words = (list: readonly string[]): string => list.map(quoted).join(" ");

/** Sourced, so that `$0` still says pre-push: hook managers go by that. */
const sourcedBy = (shell: string): string =>
  `${words(shell.split(/ +/))} -c '. "$0${KEPT}"' "$0" "$@"`;

/** Runs the kept hook as git would. `text` is its content, if it is a plain file. */
export function runAsGit(text = ""): string {
  const shell = SHELL.exec(text)?.[1];
  const command = shell ? sourcedBy(shell) : `"$0${KEPT}" "$@"`;
  return `if [ -x "$0${KEPT}" ]; then\n  ${command} || exit\nfi\n`;
}

/** Husky goes by neither mode nor `#!`. If the kept file was never committed, this fails aloud. */
export const RUN_AS_HUSKY = `${sourcedBy("sh -e")} || exit\n`;

/** What the user has added to a hook of ours. */
export function linesAfterOurs(hook: string): string {
  const text = hook.replaceAll("\r\n", "\n");
  return text.includes(END) ? text.slice(text.indexOf(END) + END.length) : "";
}

/** `program` is tried before a `ghostspec` in node_modules or on the PATH, and may be empty. */
export function hookScript(
  runKept: string,
  program: readonly string[],
  flags: readonly string[],
): string {
  const exists = program.map((path) => `[ -e ${quoted(path)} ]`).join(" && ");
  const prefer = exists && `\n  if ${exists}; then set -- ${words(program)}; fi`;
  return `#!/bin/sh
${SIGNATURE}
${runKept}(
  set -- ${CAPTURES}/finished/*
  [ -e "$1" ] || exit 0
  set -- ghostspec${prefer}
  PATH="$PWD/node_modules/.bin:$PATH" "$@" ${words(["publish", ...flags])} </dev/null && exit 0
  echo "ghostspec: publishing failed, so the push is aborted. The captures are kept." >&2
  exit 1
) || exit
${END}`;
}
