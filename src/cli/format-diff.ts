import { escapeControls, runsOf, runText, sgrFor, styleOf } from "../model/index.js";
import type { DiffLine, SnapshotDiff } from "../recording/diff.js";

const SIGNS = { same: " ", removed: "-", added: "+" };
const SIGN_STYLES = { same: { d: true }, removed: { fg: 1 }, added: { fg: 2 } } as const;

function formatLine({ kind, line, text, content }: DiffLine, digits: number, color: boolean) {
  const margin = `${SIGNS[kind]} ${String(line).padStart(digits)} │`;
  if (!color) return margin + escapeControls(text);
  const runs = runsOf(content).map((run) => sgrFor(styleOf(run)) + escapeControls(runText(run)));
  return sgrFor(SIGN_STYLES[kind]) + margin + runs.join("") + sgrFor(null);
}

function formatHunk(hunk: DiffLine[], color: boolean): string[] {
  const digits = String(hunk.reduce((most, { line }) => Math.max(most, line), 0)).length;
  const keyOf = (kind: string, { line, text }: DiffLine): string => `${kind} ${line} ${text}`;
  const present = new Set(hunk.map((line) => keyOf(line.kind, line)));
  return hunk.flatMap((line) => {
    const shown = formatLine(line, digits, color);
    if (!present.has(keyOf("added", line)) || !present.has(keyOf("removed", line))) return shown;
    // The text is the same on both sides, so only the stored line shows what differs.
    const stored = JSON.stringify(line.content) + (line.detail ? JSON.stringify(line.detail) : "");
    return [shown, `${" ".repeat(digits + 3)}└${escapeControls(stored)}`];
  });
}

export function formatDiff({ changes, hunks }: SnapshotDiff, color: boolean): string {
  const lines = [
    ...changes.map(({ what, from, to }) => escapeControls(`  ${what}: ${from} → ${to}`)),
    ...hunks.flatMap((hunk, index) => (index > 0 ? ["  ⋯"] : []).concat(formatHunk(hunk, color))),
  ];
  return lines.length > 0 ? lines.join("\n") : "  no change";
}
