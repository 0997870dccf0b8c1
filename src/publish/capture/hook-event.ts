// This is all that `capture event` runs, once for each tool call, so it must stay cheap to load.
import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { pathWithin } from "../../files/paths.js";
import { fieldsOf, jsonIn } from "../../files/unless.js";
import { changedFiles } from "./changed-files.js";
import { diskState, realPath } from "./disk-state.js";
import { activeDirectory, activeRoot, appendEntry } from "./journal.js";

const MAX_EVENT_BYTES = 16 * 1024 * 1024;
const MAX_DEPTH = 100;
/** How long a caller that keeps stdin open is waited for. */
const STDIN_TIMEOUT_MS = 2000;
const WRITING_TOOL = /write|edit|replace|create|patch/i;

type Fields = Record<string, unknown>;

function parse(chunks: Buffer[]): Fields | null {
  const value = jsonIn(new TextDecoder().decode(Buffer.concat(chunks)));
  return value === undefined ? null : fieldsOf(value);
}

/** Reads to the end even past the limit, so that the caller's write never fails. */
function readEvent(stdin: Readable): Promise<{ event: Fields | null; size: number }> {
  return new Promise((done) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void => {
      clearTimeout(timer);
      stdin.destroy();
      done({ event: size > MAX_EVENT_BYTES ? null : parse(chunks), size });
    };
    // On a busy machine the timer can come due before input that is already there has been read.
    const timer = setTimeout(() => setImmediate(finish), STDIN_TIMEOUT_MS);
    stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_EVENT_BYTES) chunks.push(chunk);
    });
    stdin.once("end", finish).once("error", finish);
  });
}

function tooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((item) => tooDeep(item, depth + 1));
}

/** The file that a tool call is about and, if it wrote it, what it holds now. */
function fileOf(input: Fields, written: boolean, root: string, cwd: string) {
  const named = input.file_path ?? input.notebook_path ?? input.absolute_path ?? input.path;
  if (typeof named !== "string" || named === "" || named.length > 4096) return undefined;
  const full = realPath(resolve(cwd, named));
  if (existsSync(full) && statSync(full).isDirectory()) return undefined;
  const inside = pathWithin(realpathSync(root), full);
  if (inside === null) return { path: full, written };
  return { path: inside, written, ...(written && diskState(full)) };
}

/** Claude Code has an event for a failure. Other agents, and MCP tools, mark the response. */
function hasFailed(event: Fields, response: unknown): boolean {
  const { success, is_error, isError } = fieldsOf(response);
  return (
    /Failure$/i.test(String(event.hook_event_name)) ||
    !!event.error ||
    success === false ||
    (is_error ?? isError) === true
  );
}

function entryOf(event: Fields, root: string, cwd: string): Fields | null {
  const tool = event.tool_name ?? event.tool;
  if (typeof tool !== "string") {
    return typeof event.prompt === "string" ? { kind: "prompt", text: event.prompt } : null;
  }
  // The same call comes again with its output.
  if (/^(?:Pre|Before|Permission)/i.test(String(event.hook_event_name))) return null;
  const input = event.tool_input ?? event.input ?? null;
  const response = event.tool_response ?? event.tool_output ?? event.output ?? null;
  const { error } = event;
  const output = error ? (response === null ? error : { error, response }) : response;
  const failed = hasFailed(event, response);
  if (tooDeep([input, output])) return { kind: "skipped", text: "An event was nested too deeply" };
  return {
    kind: "tool",
    tool,
    failed: failed || undefined,
    input,
    output,
    file: fileOf(fieldsOf(input), !failed && WRITING_TOOL.test(tool), root, cwd),
  };
}

/** Journals the hook JSON on stdin. It never throws, and gives the trouble it had, if any. */
export async function captureEvent(stdin: Readable & { isTTY?: boolean }): Promise<string | null> {
  let capture: string | null = null;
  try {
    if (stdin.isTTY) return "it reads a hook's JSON on stdin";
    const { event, size } = await readEvent(stdin);
    const cwd = typeof event?.cwd === "string" ? resolve(event.cwd) : process.cwd();
    const root = activeRoot(process.cwd()) ?? activeRoot(cwd);
    if (root === null) return null;
    if (!event && size <= MAX_EVENT_BYTES)
      return "stdin did not hold JSON, so nothing was captured";
    const entry: Fields | null = event
      ? entryOf(event, root, cwd)
      : { kind: "skipped", text: `An event of ${size} bytes was past the limit of 16 MiB` };
    if (!entry) return null;
    capture = activeDirectory(root);
    const time = new Date().toISOString();
    const { path, written } = fieldsOf(entry.file);
    const changes = changedFiles(capture, root, written ? String(path) : undefined);
    appendEntry(capture, { time, ...entry, ...(changes.length > 0 && { changes }) });
    return null;
  } catch (error) {
    const finishedMeanwhile = capture !== null && !existsSync(capture);
    return finishedMeanwhile ? null : (error as Error).message;
  }
}
