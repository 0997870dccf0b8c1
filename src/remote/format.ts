// A reply as text. Every call of the command loads this, so it imports almost nothing.
import { escapeControls, quote } from "../model/escape.js";
import { counted } from "../model/wording.js";
import type { Reply, Row, Status } from "./reply.js";

export function formatStatus({ state, question, exit }: Status): string {
  if (exit) return exit.signal ? `exited by ${exit.signal}` : `exited with code ${exit.code}`;
  if (!question) return state;
  const asked =
    question.type === "question_created"
      ? quote(question.question)
      : `for permission to run ${quote(question.command)}`;
  const labels = question.options.map(({ label }, index) =>
    index === question.selected ? `[${label}]` : label,
  );
  return `asking ${asked}${labels.length > 0 ? `, options: ${labels.join(" | ")}` : ""}`;
}

/** Equal rows in a run, such as vim's tildes, share a line. */
function formatRows(rows: Row[], highlighted: Row[]): string[] {
  const marked = new Set(highlighted.map(({ row }) => row));
  const runs: { first: number; last: number; rest: string }[] = [];
  for (const { row, text } of rows.filter(({ text }) => text !== "")) {
    const rest = `${marked.has(row) ? ">" : "|"} ${text}`;
    const run = runs.at(-1);
    if (run?.rest === rest && run.last === row - 1 && run.first >= 0) run.last = row;
    else runs.push({ first: row, last: row, rest });
  }
  return runs.map(
    ({ first, last, rest }) =>
      (first === last ? `${first}` : `${first}-${last}`).padStart(2) + rest,
  );
}

function formatLayout({ columns, rows, cursor, panes = [] }: Reply): string[] {
  const at = cursor ? `cursor at row ${cursor.row}, column ${cursor.column}` : "cursor hidden";
  const span = (start: number, length: number): string => `${start}-${start + length - 1}`;
  return [
    `screen ${columns}x${rows}, ${at}`,
    ...panes.map(
      (pane) =>
        `pane ${pane.title ? `${quote(pane.title)} ` : ""}at rows ${span(pane.row, pane.rows)}, ` +
        `columns ${span(pane.column, pane.columns)}`,
    ),
  ];
}

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);

export function formatReply(reply: Reply): string {
  const { state, changed = [], highlighted = [], screen, output, transcript } = reply;
  const printed = transcript ?? output;
  const cleared = changed.filter(({ text }) => text === "").length;
  const lines = [
    reply.omitted && `(${reply.omitted} more lines: ${reply.more})`,
    printed === undefined
      ? [
          formatRows(screen ?? changed, highlighted),
          cleared > 0 && `(${counted(cleared, "row")} cleared)`,
          screen && formatLayout(reply),
          // A question's own line says which option is selected.
          reply.question?.selected === undefined &&
            highlighted.map(({ row, text }) => `highlighted on row ${row}: ${quote(text)}`),
        ]
      : linesOf(printed),
    reply.code !== undefined && `exit code ${reply.code}`,
    reply.problems?.map(
      ({ check, message, advice }) => `problem (${check}): ${message}. ${advice}`,
    ),
    reply.sessions?.map((one) => `${one.name}  ${one.command.join(" ")}  ${formatStatus(one)}`),
    reply.closed?.map((name) => `closed ${name}`),
    reply.saved && `saved ${reply.saved}`,
    reply.variables && `to run it, set ${reply.variables.join(", ")}`,
    state && transcript === undefined && formatStatus({ ...reply, state }),
  ];
  return lines
    .flat(2)
    .map((line) => (typeof line === "string" ? `${escapeControls(line)}\n` : ""))
    .join("");
}
