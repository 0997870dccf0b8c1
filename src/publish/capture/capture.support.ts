import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { expect } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { startCapture } from "./buffer.js";
import { captureEvent } from "./hook-event.js";
import { activeDirectory } from "./journal.js";

/** A tool call as Claude Code's PostToolUse hook describes it. */
export function toolCall(cwd, name, input, response = {}) {
  return {
    hook_event_name: "PostToolUse",
    cwd,
    tool_name: name,
    tool_input: input,
    tool_response: response,
  };
}

/** A project with an active capture, driven without starting a process for each step. */
export function capturing(files = {}, allow = []) {
  const root = scratchDirectory({ ".git/HEAD": "", ...files });
  startCapture(root, "work", allow);
  const send = async (event) => {
    const stdin = Readable.from([Buffer.from(JSON.stringify({ cwd: root, ...event }))]);
    expect(await captureEvent(stdin)).toBeNull();
  };
  const tool = (...call) => send(toolCall(root, ...call));
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    return tool("Write", { file_path: join(root, path), content }, { content });
  };
  return { root, active: activeDirectory(root), send, tool, write };
}
