import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { listItems } from "../publish/store/items.js";
import { openStore } from "../publish/store/open-store.js";
import { recorded } from "../recording/dump.support.js";
import { CLI, startCli } from "./cli.support.js";
import { ISOLATED } from "./sharing.support.js";

const { bytes } = recorded(["one", "two", "three"]);
const FILES = {
  ...Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.dump`, bytes])),
  "cut.dump": bytes.subarray(0, -20),
  "secret.dump": recorded(["mine"]).bytes,
  "hour.cast": '{"version":2,"width":9,"height":2}\n[0,"o","a"]\n[3600,"o","b"]\n',
};

/** The reader leaves before the first write, as `head` may before any later one. */
function unread(args, cwd, streams = ["stdout"]) {
  const { child, done } = startCli(args, { cwd, env: ISOLATED });
  for (const name of streams) child[name].destroy();
  return done;
}

test.each([
  ["verify a.dump b.dump cut.dump", 1, "cut.dump: cut short"],
  ["verify a.dump b.dump", 0, /^$/],
  ["redact --check --pattern mine secret.dump gone.dump", 1, "gone.dump: cannot read it"],
  ["publish a.dump b.dump gone.dump", 1, "gone.dump: cannot read it"],
  ["dump a.dump --list --at 1s", 0, /^$/],
  ["replay hour.cast", 0, /^$/],
  ["--help", 0, /^$/],
])("%s exits %i with nobody reading", async (line, code, message) => {
  const result = await unread(line.split(" "), scratchDirectory(FILES));
  expect(result.stderr).toMatch(message);
  expect(result.code).toBe(code);
});

test("every file is published with nobody reading either stream", async () => {
  const cwd = scratchDirectory(FILES);
  const args = "publish a.dump b.dump c.dump d.dump --to store".split(" ");
  expect((await unread(args, cwd, ["stdout", "stderr"])).code).toBe(0);
  const ids = await listItems(await openStore(join(cwd, "store")));
  expect(ids.map((id) => id[0])).toEqual(["a", "b", "c", "d"]);
});

test.runIf(existsSync("/dev/full"))("a full disk fails once, and the work goes on", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(CLI[0], [CLI[1], "verify", "a.dump", "b.dump", "cut.dump"], {
    cwd: scratchDirectory(FILES),
    stdio: ["ignore", full, "pipe"],
    encoding: "utf8",
  });
  closeSync(full);
  expect(stderr).toMatch(/^ghostspec: cannot write the output: .*\nghostspec: cut.dump: .*\n$/);
  expect(status).toBe(1);
});
