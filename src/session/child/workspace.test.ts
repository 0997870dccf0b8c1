import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { openSession, shellChild } from "../apps.support.js";
import { Session } from "../index.js";

const directoryWith = (files) => openSession({ workspace: { files } }).workspace;

async function printedBy(script, options) {
  const session = shellChild(script, options);
  await session.waitForExit();
  return session.transcript;
}

test("every workspace's path is as long as any other", () => {
  const lengths = Array.from({ length: 30 }, () => directoryWith({}).length);
  expect(new Set(lengths).size).toBe(1);
});

test("files are written over a copy, and the original stays as it was", async () => {
  const from = directoryWith({ "a.txt": "old", ".hidden/b": "b" });
  symlinkSync(".hidden/b", join(from, "link"));
  const files = { "a.txt": "new", "deep/er/c": Uint8Array.of(99), "empty/": "", "..d": "d" };
  const script = "cat a.txt link deep/er/c ..d; ls empty; echo changed >link";
  expect(await printedBy(script, { workspace: { from, files } })).toBe("newbcd");
  expect(["a.txt", "link"].map((name) => readFileSync(join(from, name), "utf8"))).toEqual([
    "old",
    "b",
  ]);
  const copy = openSession({ workspace: { from: pathToFileURL(from) } }).workspace;
  expect(readlinkSync(join(copy, "link"))).toBe(".hidden/b");
});

test("the home is apart, holds no files, and has every XDG directory", async () => {
  vi.stubEnv("XDG_DOWNLOAD_DIR", "/elsewhere");
  vi.stubEnv("GIT_DIR", "/elsewhere");
  onTestFinished(() => vi.unstubAllEnvs());
  const script =
    'pwd -P; echo "$HOME"; find "$HOME" -type f; env | grep -E "^(XDG_.*(HOME|DIRS?)|GIT_DIR)="';
  const session = shellChild(script, { workspace: { files: { "sub/a": "" } }, cwd: "sub" });
  await session.waitForExit();
  const [cwd, home, ...variables] = session.transcript.split("\n");
  expect(cwd).toBe(join(session.workspace, "sub"));
  expect(home.startsWith(session.workspace)).toBe(false);
  expect(variables).toHaveLength(7);
  for (const path of variables.map((variable) => variable.split("=")[1])) {
    expect(path.startsWith(`${home}/`) && existsSync(path)).toBe(true);
  }
});

test("it is removed at the close, read-only directories too", async () => {
  const session = shellChild("mkdir -p a/b; touch a/b/c; chmod 0 a/b a", { workspace: {} });
  await session.waitForExit();
  await session.close();
  expect(existsSync(dirname(session.workspace))).toBe(false);
});

test("a name that leaves it is refused, and a failed start leaves nothing", () => {
  const [outside, from] = [{}, {}].map(directoryWith);
  const temporary = scratchDirectory();
  symlinkSync(outside, join(from, "out"));
  symlinkSync(join(outside, "new"), join(from, "dangling"));
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ["../a", "a/../../b", join(outside, "a"), "out/a", "out/new/a"]) {
    const open = () => Session.open({ workspace: { from, files: { [name]: "" } } });
    expect(open).toThrow("leaves the workspace");
  }
  for (const [options, message] of [
    [{ workspace: { from, files: { dangling: "" } } }, "dangling: cannot write it"],
    [{ workspace: { files: { a: "", "a/b": "" } } }, "a/b: cannot write it"],
    [{ workspace: { from: "no/such" } }, "no/such: cannot read it"],
    [{ workspace: { from: import.meta.filename } }, "it is not a directory"],
    [{ workspace: {}, cwd: "..", command: ["ls"] }, "leaves the workspace"],
    [{ workspace: {}, command: ["no-such-program"] }, "Cannot run"],
    [{ workspace: "fixtures" }, "workspace takes an object"],
    [{ workspace: { file: {} } }, 'Did you mean "files"?'],
    [{ workspace: { files: ["a"] } }, "workspace.files must be an object"],
    [{ workspace: { files: { a: { b: "" } } } }, "must be a string or bytes"],
  ]) {
    expect(() => Session.open(options)).toThrow(message);
  }
  expect([readdirSync(outside), readdirSync(temporary)]).toEqual([[], []]);
  expect(() => openSession().workspace).toThrow("opened with { workspace");
});
