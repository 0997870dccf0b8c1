// This is all that `capture event` runs, once for each tool call, so it must stay cheap to load.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Readable } from "node:stream";
import { sha256 } from "../checksum.js";
import { activeDirectory, activeRoot, appendEntry } from "./journal.js";

const MAX_EVENT_BYTES = 16 * 1024 * 1024;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_DEPTH = 100;
/** How long a caller that keeps stdin open is waited for. */
const PATIENCE = 2000;
const WRITING_TOOL = /write|edit|replace|create|patch/i;

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};

function parse(chunks: Buffer[]): Fields | null {
  try {
    return fieldsOf(JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))));
  } catch {
    return null;
  }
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
    const timer = setTimeout(() => setImmediate(finish), PATIENCE);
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

/** Follows links as far as the path exists, so that an allowed name cannot stand for another file. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** The file that a tool call is about and, if it wrote it, what it holds now. */
function fileOf(tool: string, input: Fields, root: string, cwd: string) {
  const named = input.file_path ?? input.notebook_path ?? input.absolute_path ?? input.path;
  if (typeof named !== "string" || named === "" || named.length > 4096) return undefined;
  const full = realPath(resolve(cwd, named));
  const stats = existsSync(full) ? statSync(full) : null;
  if (stats?.isDirectory()) return undefined;
  const inside = relative(realpathSync(root), full);
  const outside = inside.startsWith("../");
  const file = { path: outside ? full : inside, written: WRITING_TOOL.test(tool) };
  if (!file.written || outside || !stats) return file;
  const bytes = stats.isFile() && stats.size <= MAX_FILE_BYTES ? bytesOf(full) : null;
  const content = bytes?.toString();
  if (!bytes || bytes.includes(0) || !bytes.equals(Buffer.from(content ?? ""))) {
    return { ...file, unread: true };
  }
  return { ...file, content, checksum: sha256(bytes) };
}

function bytesOf(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch {
    return null;
  }
}

function entryOf(event: Fields, root: string, cwd: string): object | null {
  const tool = event.tool_name ?? event.tool;
  if (typeof tool !== "string") {
    return typeof event.prompt === "string" ? { kind: "prompt", text: event.prompt } : null;
  }
  // The same call comes again with its output.
  if (/^(?:Pre|Before|Permission)/i.test(String(event.hook_event_name))) return null;
  const input = event.tool_input ?? event.input ?? null;
  const output = event.tool_response ?? event.tool_output ?? event.output ?? event.error ?? null;
  if (tooDeep([input, output])) return { kind: "skipped", text: "An event was nested too deeply" };
  return {
    kind: "tool",
    tool,
    input,
    output,
    file: fileOf(tool, fieldsOf(input), root, cwd),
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
    const entry = event
      ? entryOf(event, root, cwd)
      : { kind: "skipped", text: `An event of ${size} bytes was past the limit of 16 MiB` };
    capture = activeDirectory(root);
    if (entry) appendEntry(capture, { time: new Date().toISOString(), ...entry });
    return null;
  } catch (error) {
    const finishedMeanwhile = capture !== null && !existsSync(capture);
    return finishedMeanwhile ? null : (error as Error).message;
  }
}
