import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start, temporaryFolder } from "./child.support.js";
import type { PtyOptions } from "./index.js";
import { loadNativePty } from "./native.js";

function folderOfPrograms(): string {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "bin"));
  const write = (name: string, text: string, mode = 0o755) =>
    writeFileSync(join(folder, name), text, { mode });
  write("bin/hello", '#!/bin/sh\necho "hello $1 in $PWD"\n');
  write("hello", "#!/bin/sh\necho shadow\n", 0o644);
  write("orphan", "#!/no/such/shell -e\n");
  write("crlf", "#!/bin/sh\r\necho hi\r\n");
  return folder;
}

test.each<[unknown, Partial<PtyOptions>, RegExp]>([
  [["no-such-tool"], {}, /^Cannot run "no-such-tool": it is not on PATH/],
  [["sh"], { env: { PATH: "/nowhere" } }, /not on PATH \(\/nowhere\)/],
  [["ls -l"], {}, /each argument as its own element/],
  [["./missing"], {}, /missing" does not exist/],
  [["./hello"], {}, /hello" is not executable/],
  [["hello"], { env: { PATH: "." } }, /hello" is not executable/],
  [["./bin"], {}, /bin" is not a file/],
  [["./orphan"], {}, /interpreter "\/no\/such\/shell", which does not exist/],
  [["./crlf"], {}, /"\/bin\/sh\\r".*CRLF/],
  [["sh"], { cwd: "/no/such/place" }, /directory "\/no\/such\/place" does not exist/],
  [["sh"], { cwd: process.execPath }, /is not a directory/],
  [[], {}, /command is empty/],
  [[""], {}, /command is empty/],
  ["vim notes.txt", {}, /must be an array/],
  [["echo", 5], {}, /command\[1\] is number/],
  [["echo", "a\0b"], {}, /command\[1\] contains a NUL/],
  [["sh"], { cwd: "/tmp\0" }, /cwd contains a NUL/],
  [["sh"], { env: { A: "\0" } }, /variable A contains a NUL/],
  [["sh"], { env: { "A=B": "" } }, /"A=B" cannot be the name/],
  [["sh"], { rows: 1.5 }, /1.5 rows/],
])("%j with %j throws at once", (command, options, message) => {
  expect(() => start(command as string[], { cwd: folderOfPrograms(), ...options })).toThrow(
    message,
  );
});

test("the child's PATH is searched from its directory, past what cannot be run", async () => {
  const cwd = folderOfPrograms();
  const child = start(["hello", "$(id) *"], { cwd, env: { PATH: ".:bin" } });
  await child.exit();
  expect(child.text()).toBe(`hello $(id) * in ${cwd}\r\n`);
});

test("a node-pty that is missing, or whose addon has changed, is named as the cause", () => {
  expect(() => loadNativePty(() => ({}))).toThrow(/needs node-pty.*no fork or resize/);
  const absent = (path) => createRequire(import.meta.url)(`${path}.gone`);
  expect(() => loadNativePty(absent)).toThrow(/needs node-pty.*Cannot find module/);
});
