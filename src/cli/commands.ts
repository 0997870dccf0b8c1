import type { Run } from "./define-command.js";

type Entry = [summary: string, load: () => Promise<{ run: Run }>];

/** Each loads only when it is run, so no command pays for another's imports. */
export const COMMANDS: Record<string, Entry> = {
  test: ["Run specs written in YAML", () => import("./test.js")],
  monkey: ["Find a program's bugs, and save each as a spec", () => import("./monkey.js")],
  session: [
    "Drive a program step by step, and save that as a spec",
    () => import("./session/index.js"),
  ],
  mcp: ["Serve such sessions to a coding agent, over MCP", () => import("./mcp.js")],
  record: ["Record a fixture from a YAML script", () => import("./record.js")],
  dump: ["List, search, diff and show the frames of a recording", () => import("./dump/index.js")],
  verify: ["Check that recordings are whole and still emulate alike", () => import("./verify.js")],
  replay: ["Play a recording in this terminal", () => import("./replay/index.js")],
  export: ["Convert a recording to another format", () => import("./export/index.js")],
  exec: ["Run a program in this terminal, with scenes watching", () => import("./exec.js")],
  redact: ["Mask the secrets in a recording, or check for them", () => import("./redact.js")],
  chapter: ["Label positions in a recording", () => import("./chapter.js")],
  capture: ["Keep a journal of a piece of work", () => import("./capture/index.js")],
  publish: ["Redact recordings and captures into a store", () => import("./publish/index.js")],
  serve: ["Browse a store on this machine", () => import("./serve.js")],
};
