import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { prepareRecording } from "../publish/prepare-recording.js";
import { uploadItem } from "../publish/store/items.js";
import {
  awsVariables,
  listen,
  testOnEachStore,
  testOnS3,
} from "../publish/store/stores.support.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { runCli } from "./cli.support.js";
import { serving } from "./sharing.support.js";

const { bytes } = recorded(["hello"]);
const page = (status, text) => ({ status, body: expect.stringContaining(text) });

testOnEachStore(
  "a fixture stands in for an absent item, and never for a damaged one",
  async ({ location, env, store }) => {
    const item = await prepareRecording(await Recording.fromBytes(bytes, "demo.dump"), {});
    const { id, recording } = item.manifest;
    await uploadItem(store, item);
    const cwd = scratchDirectory({ "f/demo.dump": bytes, "f/other.dump": bytes });
    const { get } = await serving([location, "--fixtures", "f"], { cwd, env });

    expect(await get("/")).toEqual(page(200, `href="/items/${id}"`));
    expect(await get(`/items/${id}`)).toEqual(page(200, "From the store"));
    expect(await get("/items/demo")).toEqual(page(200, "From the store"));
    expect(await get("/items/other")).toEqual(
      page(200, "f/other.dump, because the store has no such item"),
    );
    expect((await get("/items/neither")).status).toBe(404);

    await store.put(`v1/blobs/${recording}`, bytes);
    expect(await get("/items/demo")).toEqual(page(500, "does not match its checksum"));
    expect((await get("/items/demo/player")).status).toBe(500);
    await store.put(`v1/items/${id}.json`, Buffer.from("{"));
    expect(await get("/items/demo")).toEqual(page(500, "not valid JSON"));
    expect(await get("/")).toEqual(page(200, "not valid JSON"));
  },
);

test("only loopback names, reads and known pages are answered", async () => {
  const cwd = scratchDirectory({ "f/demo.dump": bytes, "private.dump": bytes });
  symlinkSync("../private.dump", join(cwd, "f/link.dump"));
  const { get, url } = await serving(["--fixtures", "f"], { cwd });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await get("/items/demo")).toEqual(page(200, "because no store is configured"));
  for (const [host, status] of [
    ["localhost:1", 200],
    ["example.test", 403],
    ["localhost.example.test", 403],
  ]) {
    expect((await get("/", { headers: { host } })).status).toBe(status);
  }
  for (const path of [
    "/items/link",
    "/items/../private",
    "/items/..%2Fprivate",
    "/private.dump",
    "/items/demo/player?snap=1",
    "/?page=2",
  ]) {
    expect((await get(path)).status, path).toBe(404);
  }
  expect((await get("/items/demo?cursor=x")).status).toBe(400);
  expect((await get("/", { method: "POST" })).status).toBe(405);
});

testOnS3("a refused credential stops serve, fixtures or not", async ({ location, env }) => {
  const result = await runCli(["serve", location, "--fixtures", "."], {
    env: { ...env, AWS_SECRET_ACCESS_KEY: "wrong" },
  });
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("refused the credentials"),
  });
});

test("a credential that is refused later is an error, and not a fallback", async () => {
  const answers = [[200, "<ListBucketResult></ListBucketResult>"]];
  const endpoint = await listen((_, response) => {
    const [status, body] = answers.pop() ?? [403, "<Error><Code>ExpiredToken</Code></Error>"];
    response.writeHead(status).end(body);
  });
  const cwd = scratchDirectory({ "demo.dump": bytes });
  const { get } = await serving(["s3://bucket", "--fixtures", "."], {
    cwd,
    env: awsVariables(endpoint),
  });
  expect(await get("/items/demo")).toEqual(page(500, "refused the credentials (403 ExpiredToken)"));
});

test("a request from another site's page is refused", async () => {
  const { url, get } = await serving([scratchDirectory()]);
  expect((await get("/", { headers: { origin: "http://example.test" } })).status).toBe(403);
  expect((await get("/", { headers: { origin: new URL(url).origin } })).status).toBe(200);
});
