import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { openStore } from "./open-store.js";

/** Every AWS variable that the store reads, so that none of the developer's own is used. */
export function awsVariables(endpoint) {
  if (new URL(endpoint).hostname !== "127.0.0.1") throw new Error(`${endpoint} is not loopback`);
  return {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ACCESS_KEY_ID: process.env.GHOSTSPEC_TEST_S3_ACCESS_KEY_ID ?? "id",
    AWS_SECRET_ACCESS_KEY: process.env.GHOSTSPEC_TEST_S3_SECRET_ACCESS_KEY ?? "secret",
    AWS_SESSION_TOKEN: "",
    AWS_REGION: "us-east-1",
  };
}

/** A test with an empty prefix on a real S3 server. Without one it is skipped, or under CI fails. */
export function testOnS3(name, body) {
  test(`${name} (S3)`, async (context) => {
    const { GHOSTSPEC_TEST_S3_ENDPOINT: endpoint, GHOSTSPEC_TEST_S3_BUCKET: bucket } = process.env;
    const reason = "no S3 server: source .ci/seaweedfs.sh";
    if (!endpoint && process.env.CI) throw new Error(reason);
    if (!endpoint) context.skip(reason);
    const location = `s3://${bucket}/${randomUUID()}/a b+é&(1)`;
    const env = awsVariables(endpoint);
    await body({ location, env, store: await openStore(location, env) });
  });
}

export function testOnEachStore(name, body) {
  test(`${name} (directory)`, async () => {
    const location = join(scratchDirectory(), "store");
    await body({ location, env: {}, store: await openStore(location) });
  });
  testOnS3(name, body);
}

/** A loopback server for the length of a test. Resolves to its origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
