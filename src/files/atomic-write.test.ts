import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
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
