import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attachNote, finishCapture, finishedCaptures } from "../publish/capture/buffer.js";
import { capturing } from "../publish/capture/capture.support.js";
import { activeDirectory } from "../publish/capture/journal.js";
import { listItems, readBlob, readManifest } from "../publish/store/items.js";
import { openStore } from "../publish/store/open-store.js";
import { filesUnder } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED } from "./sharing.support.js";

const publish = (args, cwd, env) =>
  runCli(["publish", ...args], { cwd, env: { ...ISOLATED, ...env } });

// Each run makes one lasting change and is killed as it begins the next.
const KILLER = `
  const fs = require("node:fs");
  let changes = 0;
  for (const name of ["renameSync", "rmSync"]) {
    const original = fs[name];
    fs[name] = (path, ...rest) => {
      const isLeftover = name === "rmSync" && /store.*tmp$/.test(path);
      if (!isLeftover && fs.existsSync(path) && changes++ === 1) process.kill(process.pid, "SIGKILL");
      return original(path, ...rest);
    };
  }
  require("node:module").syncBuiltinESMExports();`;

test("a publish killed at any step loses nothing, and the next completes it", async () => {
  const { root, write } = capturing({ "killer.cjs": KILLER });
  await write("a.ts", "content");
  finishCapture(root);
  const [capture] = finishedCaptures(root);
  const buffer = filesUnder(capture);
  const store = await openStore(join(root, ".ghostspec/store"));
  const stages = [];
  for (let killed = true; killed; ) {
    const { signal, code } = await publish([], root, { NODE_OPTIONS: "--require ./killer.cjs" });
    killed = signal === "SIGKILL";
    if (!killed) expect(code).toBe(0);
    const [id] = await listItems(store);
    if (id) {
      const { transcript, files } = await readManifest(store, id);
      expect(`${await readBlob(store, transcript)}`).toContain('"tool":"Write"');
      expect(`${await readBlob(store, files[0].blob)}`).toBe("content");
    }
    if (existsSync(capture) || !id) expect(filesUnder(capture)).toEqual(buffer);
    stages.push([(await store.list("v1/blobs")).length, !!id, existsSync(capture)].join());
  }
  expect(stages).toEqual([
    "1,false,true",
    "2,false,true",
    "2,true,true",
    "2,true,false",
    "2,true,false",
  ]);
  expect(Object.values(filesUnder(join(root, ".ghostspec/captures")))).toEqual(["*\n"]);
});

// Runs a whole other publish just before this one first makes that call on that path.
const RIVAL = `
  const fs = require("node:fs");
  const { CALL, ENDING } = process.env;
  const original = fs[CALL];
  let ran = false;
  fs[CALL] = (path, ...rest) => {
    if (!ran && new RegExp("finished/.*" + ENDING + "$").test(path)) {
      ran = true;
      const options = { env: { ...process.env, NODE_OPTIONS: "" }, stdio: "pipe" };
      require("node:child_process").execFileSync(process.execPath, process.argv.slice(1), options);
      console.error("overtaken");
    }
    return original(path, ...rest);
  };
  require("node:module").syncBuiltinESMExports();`;

test.each([
  ["readFileSync", "capture.json"],
  ["existsSync", "attachments"],
  ["renameSync", ""],
])("a publish overtaken at %s %s succeeds, and the item stays whole", async (CALL, ENDING) => {
  const { root, write } = capturing({ "rival.cjs": RIVAL });
  await write("a.ts", "content");
  attachNote(activeDirectory(root), "a note to keep", new Date());
  finishCapture(root);
  const env = { NODE_OPTIONS: "--require ./rival.cjs", CALL, ENDING };
  expect(await publish([], root, env)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^overtaken\n/),
  });
  const store = await openStore(join(root, ".ghostspec/store"));
  const manifests = await Promise.all(
    (await listItems(store)).map((id) => readManifest(store, id)),
  );
  expect(manifests).toMatchObject([{ notes: [{ text: "a note to keep" }] }]);
  expect(finishedCaptures(root)).toEqual([]);
});
