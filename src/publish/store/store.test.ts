import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { openStore } from "./open-store.js";
import { s3Settings } from "./s3-settings.js";
import { awsVariables, listen, testOnEachStore, testOnS3 } from "./stores.support.js";

const BYTES = Buffer.from(Array.from({ length: 70_000 }, (_, index) => index % 256));

testOnEachStore("objects are put, replaced, got and listed", async ({ store }) => {
  expect([await store.get("a/b"), await store.list("a")]).toEqual([null, []]);
  for (const key of ["a/b", "a/007", "a/deeper/c", "ab/d"]) await store.put(key, Buffer.alloc(0));
  await store.put("a/b", BYTES);
  expect((await store.get("a/b")).equals(BYTES)).toBe(true);
  expect(await store.get("a/007")).toHaveLength(0);
  expect(await store.list("a")).toEqual(["007", "b"]);
});

testOnEachStore("a key cannot leave the store", async ({ store }) => {
  for (const key of ["../a", "a/../../b", "/a", "a?b", "a/%2e%2e", ""]) {
    await expect(store.get(key)).rejects.toThrow("is not a key");
    await expect(store.put(key, BYTES)).rejects.toThrow("is not a key");
  }
});

test("a directory store follows no link out of itself", async () => {
  const directory = scratchDirectory({ "private/file": "private" });
  const store = await openStore(join(directory, "store"));
  mkdirSync(join(store.location, "a"), { recursive: true });
  symlinkSync("../../private/file", join(store.location, "a/file"));
  symlinkSync("../private", join(store.location, "b"));
  const uses = [
    store.get("a/file"),
    store.list("b"),
    store.put("a/file", BYTES),
    store.put("b/new", BYTES),
  ];
  await Promise.all(uses.map((use) => expect(use).rejects.toThrow("leads out of the store")));
  expect(readdirSync(join(directory, "private"))).toEqual(["file"]);
});

testOnS3("a 5xx and a lost connection are tried again", async ({ location, env, store }) => {
  const seen = [];
  const faults = [503, "drop", null, 500, null, 502, null];
  const proxy = await listen((incoming, response) => {
    const { method, headers, url } = incoming;
    const fault = faults[seen.push(method) - 1];
    if (fault === "drop") return response.destroy();
    if (fault) return response.writeHead(fault).end();
    const forward = request(env.AWS_ENDPOINT_URL + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forward);
  });
  const flaky = await openStore(location, awsVariables(proxy));
  await flaky.put("a/b", BYTES);
  expect((await flaky.get("a/b")).equals(BYTES)).toBe(true);
  expect(await flaky.list("a")).toEqual(["b"]);
  expect(seen).toEqual(["PUT", "PUT", "PUT", "GET", "GET", "GET", "GET"]);
  expect((await store.get("a/b")).equals(BYTES)).toBe(true);
});

testOnS3(
  "a wrong key or bucket is an error, and not an absent object",
  async ({ location, env }) => {
    const refused = await openStore(location, { ...env, AWS_SECRET_ACCESS_KEY: "wrong" });
    await expect(refused.get("a/b")).rejects.toThrow(
      "refused the credentials (403 SignatureDoesNotMatch)",
    );
    await expect(refused.put("a/b", BYTES)).rejects.toThrow("refused the credentials");
    const missing = await openStore("s3://no-such-bucket", env);
    await expect(missing.get("a/b")).rejects.toThrow("404 NoSuchBucket");
    await expect(missing.list("a")).rejects.toThrow("404 NoSuchBucket");
  },
);

test.each([
  [503, "", 5, "s3://bucket/a: the store answered 503"],
  [400, "<Error><Code>RequestTimeout</Code></Error>", 5, "400 RequestTimeout"],
  [409, "<Error><Code>OperationAborted</Code></Error>", 5, "409 OperationAborted"],
  [400, "<Error><Code>InvalidArgument</Code></Error>", 1, "400 InvalidArgument"],
  [403, "<Error><Code>RequestTimeTooSkewed</Code></Error>", 1, "this machine's clock"],
  [307, "", 1, "Check AWS_REGION"],
  [200, "<html>hello</html>", 1, "as no S3 server does"],
  [
    200,
    "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>",
    2,
    "does not advance",
  ],
])("a server that always answers %i %s is given up on", async (status, body, attempts, message) => {
  let requests = 0;
  const endpoint = await listen((_, response) => {
    requests++;
    response.writeHead(status, { location: "/elsewhere" }).end(body);
  });
  const store = await openStore("s3://bucket", awsVariables(endpoint));
  await expect(store.list("a")).rejects.toThrow(message);
  expect(requests).toBe(attempts);
});

test("settings come from the AWS variables alone", () => {
  const keys = { AWS_ACCESS_KEY_ID: "a", AWS_SECRET_ACCESS_KEY: "b" };
  expect(s3Settings("s3://logs//x/", { ...keys, AWS_DEFAULT_REGION: "eu-west-1" })).toMatchObject({
    bucketUrl: "https://logs.s3.eu-west-1.amazonaws.com/",
    prefix: "x/",
  });
  expect(s3Settings("s3://a.b", keys).bucketUrl).toBe("https://s3.us-east-1.amazonaws.com/a.b/");
  expect(() => s3Settings("s3://logs", { AWS_PROFILE: "p" })).toThrow("set AWS_ACCESS_KEY_ID");
  expect(() => s3Settings("s3://logs/../other", keys)).toThrow("cannot hold . or ..");
  expect(() => s3Settings("gs://a:b@logs", keys)).toThrow(/^gs:\/\/logs: a store is a directory/);
  expect(() => s3Settings("s3://logs", { ...keys, AWS_ENDPOINT_URL: "host" })).toThrow(
    "http or https",
  );
});
