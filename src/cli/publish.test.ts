import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { prepareRecording } from "../publish/prepare-recording.js";
import { listItems, readBlob, readManifest, uploadItem } from "../publish/store/items.js";
import { awsVariables, listen, testOnEachStore } from "../publish/store/stores.support.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { filesUnder, leaks, TOKENS } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED, repository } from "./sharing.support.js";

const token = TOKENS.github();
const { bytes } = recorded(["$ ", token]);
const publish = (args, cwd, env) =>
  runCli(["publish", ...args], { cwd, env: { ...ISOLATED, ...env } });

testOnEachStore(
  "a recording is redacted, kept, and published once",
  async ({ location, env, store }) => {
    const name = `my ${token}.dump`;
    const cwd = scratchDirectory({ [name]: bytes, "bad.dump": "bad" });
    const first = await publish(["bad.dump", name, "--to", location], cwd, env);
    expect(first).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^my-REDACTED-github-token-[0-9a-f]{12}\n$/),
    });
    const id = first.stdout.trim();
    const manifest = await readManifest(store, id);
    const blob = await readBlob(store, manifest.recording);
    expect(leaks(JSON.stringify(manifest) + blob, token)).toEqual([]);
    expect((await Recording.fromBytes(blob, id)).header.redacted).toBe(true);

    const second = await publish([name], cwd, { ...env, GHOSTSPEC_STORE: location });
    expect(second).toMatchObject({
      code: 0,
      stdout: first.stdout,
      stderr: expect.stringContaining("Already in"),
    });
    expect(await listItems(store)).toEqual([id]);
    expect(readFileSync(join(cwd, name))).toEqual(bytes);
  },
);

testOnEachStore(
  "blobs go before the manifest, and only what is missing or damaged is sent",
  async ({ store }) => {
    const item = await prepareRecording(await Recording.fromBytes(bytes, "a.dump"), {});
    const [blob, manifest] = [
      `v1/blobs/${item.manifest.recording}`,
      `v1/items/${item.manifest.id}.json`,
    ];
    const sent = [];
    const watched = {
      get: (key) => store.get(key),
      put: async (key, content) => sent.push((await store.put(key, content)) ?? key),
    };
    await uploadItem(watched, item);
    await uploadItem(watched, item);
    expect(sent).toEqual([blob, manifest]);
    await store.put(blob, Buffer.from("damage"));
    await uploadItem(watched, item);
    expect(sent).toEqual([blob, manifest, blob]);
  },
);

test("with no store configured, nothing is sent anywhere", async () => {
  let requests = 0;
  const endpoint = await listen((_, response) => response.end(`${++requests}`));
  const cwd = scratchDirectory({ "a.dump": bytes });
  const { stdout } = await publish(["a.dump"], cwd, awsVariables(endpoint));
  expect(existsSync(join(cwd, ".ghostspec/store/v1/items", `${stdout.trim()}.json`))).toBe(true);
  expect(requests).toBe(0);
});

testWith(
  "git",
  "the hook that was there still runs under its own name, and can refuse",
  async () => {
    const script =
      '#!/usr/bin/env sh\necho "$(basename "$0") $1 $(cut -d" " -f1)" >> log\ntest -e allow\n';
    const { root, git, pushed } = repository({ "hooks/pre-push": script });
    chmodSync(join(root, "hooks/pre-push"), 0o755);
    git("config", "core.hooksPath", "hooks");
    for (const _ of [1, 2]) expect((await publish(["--install-hook"], root)).code).toBe(0);
    expect([git("push", "origin", "main").status, pushed()]).toEqual([1, false]);
    writeFileSync(join(root, "allow"), "");
    expect([git("push", "origin", "main").status, pushed()]).toEqual([0, true]);
    expect(readFileSync(join(root, "log"), "utf8")).toBe(
      "pre-push origin refs/heads/main\n".repeat(2),
    );

    writeFileSync(join(root, "hooks/pre-push"), "newer");
    expect((await publish(["--install-hook"], root)).stderr).toContain(
      "an earlier hook is kept here",
    );
    expect(Object.values(filesUnder(join(root, "hooks")))).toEqual(["newer", script]);
  },
);

testWith("git", "a hook that is a link is kept as one, and its target is not written", async () => {
  const script = `#!${process.execPath}\nprocess.exit(3);\n`;
  const { root, git, pushed } = repository({ "check.cjs": script, ".git/hooks/.keep": "" });
  chmodSync(join(root, "check.cjs"), 0o755);
  symlinkSync("../../check.cjs", join(root, ".git/hooks/pre-push"));
  await publish(["--install-hook"], root);
  expect(readFileSync(join(root, "check.cjs"), "utf8")).toBe(script);
  expect(lstatSync(join(root, ".git/hooks/pre-push.before-ghostspec")).isSymbolicLink()).toBe(true);
  expect([git("push", "origin", "main").status, pushed()]).toEqual([1, false]);
});

testWith("git", "a hook needs a store that can exist, but no credentials yet", async () => {
  const { root } = repository();
  const install = (to) => publish(["--install-hook", "--to", to], root, { AWS_ACCESS_KEY_ID: "" });
  expect(await install("https://example.test/store")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a store is a directory or s3://bucket/prefix"),
  });
  expect(existsSync(join(root, ".git/hooks/pre-push"))).toBe(false);
  expect((await install("s3://bucket/prefix")).code).toBe(0);
});
