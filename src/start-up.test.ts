import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a first session in memory loads none of Node's slow modules", () => {
  const program = `
    const before = new Set(process.moduleLoadList);
    const { Session } = await import("ghostspec");
    await Session.open({}, (session) => session.terminal.stdout.write("text\\n"));
    const loaded = process.moduleLoadList.filter((name) => !before.has(name));
    process.stdout.write(JSON.stringify(loaded.map((name) => name.split(" ").at(-1))));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", program]);
  const loaded = JSON.parse(printed);
  expect(loaded).toContain("stream");
  const slow = ["net", "tty", "os", "crypto", "zlib", "child_process"];
  expect(loaded.filter((name) => slow.includes(name))).toEqual([]);
});
