// Workflow commands for GitHub Actions.
import { randomUUID } from "node:crypto";
import { relative } from "node:path";
import { abbreviate, escapeControls } from "../../model/index.js";
import { describeInputs } from "../../session/report.js";
import type { Failure, Report } from "../results.js";
import { pathLines, plainLines } from "./text.js";

const encode = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

/** GitHub cuts a message at this many characters. */
const MAX_MESSAGE = 4096;
const MAX_LEADING_LINE = 300;
const CUT = "… The job's log has the rest.";

/** The first line, the trace and the last inputs, and then as much of the rest as fits. */
function messageOf(failure: Failure): string {
  const { message, inputs = [] } = failure;
  const listed = inputs.length > 0 ? describeInputs(inputs) : "";
  const unlisted = listed ? message.replace(`\n${listed}`, "") : message;
  const [first = "", ...rest] = plainLines(unlisted).split("\n");
  const leading = [first, ...(listed ? listed.split("\n") : [])].map((line) =>
    abbreviate(escapeControls(line), MAX_LEADING_LINE),
  );
  leading.splice(1, 0, ...pathLines(failure));
  const lines = [...leading, ...(first.length > MAX_LEADING_LINE ? [first] : []), ...rest];
  let room = MAX_MESSAGE - CUT.length;
  const end = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  return (end < 0 ? lines : [...lines.slice(0, end), CUT]).join("\n");
}

function annotation(title: string, failure: Failure): string {
  const file = relative(process.env.GITHUB_WORKSPACE ?? "", failure.file);
  const properties = Object.entries({ file, line: failure.line, col: failure.column, title }).map(
    ([name, value]) => `${name}=${encode(escapeControls(String(value)), /[%:,]/g)}`,
  );
  return `::error ${properties.join(",")}::${encode(messageOf(failure), /[%\n]/g)}`;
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
