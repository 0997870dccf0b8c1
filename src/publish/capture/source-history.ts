import { fieldsOf } from "../../files/unless.js";
import type { Json } from "../../redact/redactor.js";
import { sha256 } from "../checksum.js";
import type { FileChange, JournalEntry, ToolEntry } from "./shapes.js";

/** A file from one cursor until its next change. */
export type FileState = { path: string; cursor: number } & (
  | { content: string }
  | { removed: true }
  | { withheld: "not-allowed" | "unknown" }
);

function edited(text: string, edit: Json): string {
  const { old_string: before, new_string: after, replace_all: everywhere } = fieldsOf(edit);
  if (typeof before !== "string" || typeof after !== "string") return text;
  return everywhere ? text.replaceAll(before, () => after) : text.replace(before, () => after);
}

/** What was on disk after the call. If the file was not there, the call is replayed instead. */
function contentAfter(entry: ToolEntry, before: string | undefined): string | undefined {
  if (entry.file?.content !== undefined || entry.file?.unread) return entry.file.content;
  const { content, edits } = fieldsOf(entry.input);
  if (typeof content === "string") return content;
  if (before === undefined) return undefined;
  return (Array.isArray(edits) ? edits : [entry.input]).reduce(edited, before);
}

/** Each change to a written file, by cursor. `fail` makes the error for a checkpoint that differs. */
export function buildSourceHistory(
  entries: readonly JournalEntry[],
  allowed: (path: string) => boolean,
  fail: (cursor: number, cause: string) => Error,
): FileState[] {
  const latest = new Map<string, string | undefined>();
  const history: FileState[] = [];
  const add = (file: FileChange, cursor: number, content?: string, removed = false): void => {
    const { path, checksum } = file;
    if (checksum !== undefined && checksum !== sha256(content ?? "")) {
      throw fail(cursor, `the state of ${path} does not match its checksum`);
    }
    latest.set(path, content);
    if (removed) history.push({ path, cursor, removed });
    else if (!allowed(path)) history.push({ path, cursor, withheld: "not-allowed" });
    else if (content === undefined) history.push({ path, cursor, withheld: "unknown" });
    else history.push({ path, cursor, content });
  };
  for (const [cursor, entry] of entries.entries()) {
    for (const change of entry.changes ?? []) {
      add(change, cursor, change.content, change.content === undefined && !change.unread);
    }
    if (entry.kind === "tool" && entry.file?.written) {
      add(entry.file, cursor, contentAfter(entry, latest.get(entry.file.path)));
    }
  }
  return history;
}

/** Each file's last state at or before a cursor, in order of path. */
export function statesAt<State extends { path: string; cursor: number }>(
  history: readonly State[],
  cursor: number,
): State[] {
  const reached = history.filter((state) => state.cursor <= cursor);
  const latest = new Map(reached.map((state) => [state.path, state]));
  return [...latest.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
