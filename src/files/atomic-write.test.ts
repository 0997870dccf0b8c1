import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { writeFileAtomically } from "./atomic-write.js";

test("a failure halfway leaves the old file and nothing else", () => {
  const directory = scratchDirectory({ file: "old" });
  function* pieces() {
    yield "new";
    throw new Error("stopped");
  }
  expect(() => writeFileAtomically(join(directory, "file"), pieces())).toThrow("stopped");
  expect(readdirSync(directory)).toEqual(["file"]);
  expect(readFileSync(join(directory, "file"), "utf8")).toBe("old");
});

slowTest("a working directory that was removed is an error, not a hang", () => {
  const module = new URL("atomic-write.ts", import.meta.url).href;
  const script = `const { writeFileAtomically } = await import(${JSON.stringify(module)});
    process.chdir(process.argv[1]);
    (await import("node:fs")).rmdirSync(process.argv[1]);
    writeFileAtomically("./a/b/file", "");`;
  const args = ["--import", "tsx", "--input-type=module", "-e", script, scratchDirectory()];
  const { stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 50_000 });
  expect(stderr).toContain("./a/b/file: cannot write it: no such file or directory");
});

test("a replaced file keeps its mode and the links to it", () => {
  const directory = scratchDirectory({ file: "old" });
  const [file, link] = [join(directory, "file"), join(directory, "link")];
  chmodSync(file, 0o640);
  symlinkSync(file, link);
  writeFileAtomically(link, "new");
  expect(readFileSync(file, "utf8")).toBe("new");
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o640]);
});

test("a path that cannot be written is named, with the cause", () => {
  const directory = scratchDirectory({ file: "" });
  expect(() => writeFileAtomically(directory, "")).toThrow("cannot write it: it is a directory");
  const inside = join(directory, "file/x");
  expect(() => writeFileAtomically(inside, "")).toThrow(`${inside}: cannot write it: `);
});
