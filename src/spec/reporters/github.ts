// Workflow commands for GitHub Actions.
import { randomUUID } from "node:crypto";
import { relative } from "node:path";
import { escapeControls } from "../../model/index.js";
import type { Failure, Report } from "../results.js";
import { fullMessage } from "./text.js";

const encode = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

function annotation(title: string, failure: Failure): string {
  const file = relative(process.env.GITHUB_WORKSPACE ?? "", failure.file);
  const properties = Object.entries({ file, line: failure.line, col: failure.column, title }).map(
    ([name, value]) => `${name}=${encode(escapeControls(String(value)), /[%:,]/g)}`,
  );
  return `::error ${properties.join(",")}::${encode(fullMessage(failure), /[%\n]/g)}`;
}

export function annotations({ tests, errors }: Report): string[] {
  return [
    ...errors.map((error) => annotation("Bad spec", error)),
    ...tests.flatMap(({ name, failure }) => (failure ? annotation(name, failure) : [])),
  ];
}

/** Keeps the runner from obeying a command that a program painted on its screen. */
export function withoutCommands(text: string): string {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text}\n::${token}::`;
}
