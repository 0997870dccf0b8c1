import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { Host } from "./host.js";

/** Long enough for a start on a loaded machine. No passing test waits for it. */
export const PATIENCE = 30_000;

/** A directory for sockets. A scratch directory's path may be too long for one. */
export function socketDirectory() {
  const directory = mkdtempSync("/tmp/gs-");
  onTestFinished(async () => {
    await runCli(["session", "close", "--all"], { env: { GHOSTSPEC_SESSION_DIR: directory } });
    rmSync(directory, { recursive: true, force: true });
  });
  return directory;
}

/** The built command, with a working directory and a server of its own. */
export function command(files = {}, variables = {}) {
  const cwd = scratchDirectory(files);
  const sockets = socketDirectory();
  const env = { GHOSTSPEC_SESSION_DIR: sockets, ...variables };
  const text = (...args) => runCli(["session", ...args], { cwd, env });
  /** A call that must succeed, as JSON. */
  const json = async (verb, ...args) => {
    const { code, stdout, stderr } = await text(verb, "--json", ...args);
    expect(code, `${verb} ${args.join(" ")}\n${stderr}`).toBe(0);
    return JSON.parse(stdout);
  };
  /** As a caller should: a program that is busy is waited for, and all that changed is kept. */
  const done = async (...args) => {
    const reply = await json(...args);
    if (reply.state !== "busy") return reply;
    const later = await json("wait", "--timeout", `${PATIENCE}`);
    return { ...later, changed: [...reply.changed, ...later.changed] };
  };
  return { cwd, sockets, env, text, json, done };
}

/** The same calls with no process between, for tests that are not about the command. */
export async function opened(program, { files, ...options } = {}) {
  const cwd = scratchDirectory(files);
  const host = new Host({ more: "the transcript" });
  onTestFinished(() => host.closeAll());
  const ask = (verb, fields = {}, signal = new AbortController().signal) =>
    host.answer({ verb, name: "one", ...fields }, { signal });
  const call = async (verb, fields) => {
    const reply = await ask(verb, fields);
    expect(reply.error).toBeUndefined();
    return reply;
  };
  const done = async (verb, fields) => {
    const reply = await call(verb, fields);
    if (reply.state !== "busy") return reply;
    const later = await call("wait", { timeout: PATIENCE });
    return { ...later, changed: [...reply.changed, ...later.changed] };
  };
  const first = await done("open", {
    command: program,
    cwd,
    inherited: { ...process.env },
    ...options,
  });
  const saved = (as = "yaml") => call("save", { as, path: join(cwd, "a.spec.yml") });
  return { cwd, host, ask, call, done, first, saved };
}

export const textsOf = ({ changed }) => changed.map(({ text }) => text);

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie where nothing reaps it.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export function socketsIn(directory) {
  return readdirSync(directory, { recursive: true })
    .filter((name) => name.endsWith(".sock"))
    .map((name) => join(directory, name));
}
