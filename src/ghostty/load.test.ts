import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { loadBuild } from "./load.js";

/** The real build, with one name in it changed to another of the same length. */
function buildWithout(name) {
  const binary = readFileSync(join(ROOT, "wasm/ghostty-vt.wasm"), "latin1");
  expect(binary).toContain(name);
  const changed = binary.replaceAll(name, name.replace(/[a-z]/i, "X"));
  return join(scratchDirectory({ "build.wasm": Buffer.from(changed, "latin1") }), "build.wasm");
}

test.each([
  ["ghostty_paste_encode", "lacks the export ghostty_paste_encode"],
  ['"GhosttyCellsView"', "lacks the type GhosttyCellsView"],
  ['"VT_GROUND"', "lacks the value GhosttyTerminalData.VT_GROUND"],
  ['"underline_color"', "lacks the field GhosttyStyle.underline_color"],
])("a build without %s is refused by name", (name, message) => {
  const path = buildWithout(name);
  expect(() => loadBuild(path)).toThrow(`Cannot load Ghostty from ${path}: it ${message}`);
});

test("a missing file, and one that is no WASM, are named", () => {
  const directory = scratchDirectory({ "page.wasm": "<html>" });
  expect(() => loadBuild(join(directory, "none.wasm"))).toThrow(
    /none\.wasm: there is no such file/,
  );
  expect(() => loadBuild(join(directory, "page.wasm"))).toThrow(/page\.wasm: .*magic word/);
});

// macOS does not enforce a limit on address space.
test.runIf(process.platform === "linux").each([
  ["-v 4000000", "", "out of address space"],
  ["-n 64", 'try { for (;;) fs.openSync("/dev/null"); } catch {}', "out of file descriptors"],
])("under ulimit %s, the error names what ran out", (limit, before, message) => {
  const source = `import fs from "node:fs"; import { Emulator } from "ghostspec"; ${before} new Emulator();`;
  const node = [process.execPath, "--input-type=module", "-e", source];
  const { stderr } = spawnSync("sh", ["-c", `ulimit ${limit}; exec "$@"`, "sh", ...node], {
    cwd: ROOT,
  });
  expect(`${stderr}`).toContain(`Cannot start Ghostty: this process is ${message}`);
});
