import { FileError } from "../../files/errors.js";

export interface S3Settings {
  /** The bucket's URL, with a slash at the end. */
  bucketUrl: string;
  /** Empty, or with a slash at the end. */
  prefix: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken: string | undefined;
}

export function parseS3Location(location: string): { bucket: string; prefix: string } {
  const fail = (cause: string): Error => new FileError(location.replace(/\/\/.*@/, "//"), cause);
  const [, bucket, path = ""] =
    /^s3:\/\/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:\/(.*))?$/.exec(location) ?? [];
  if (!bucket) throw fail("a store is a directory or s3://bucket/prefix");
  const folders = path.split("/").filter(Boolean);
  if (folders.some((name) => /^\.\.?$/.test(name))) throw fail("the prefix cannot hold . or ..");
  const prefix = folders.map((name) => `${name}/`).join("");
  return { bucket, prefix };
}

/** Reads the AWS variables, and nothing else: no profile, and no metadata service. */
export function s3Settings(location: string, environment: NodeJS.ProcessEnv): S3Settings {
  const fail = (cause: string): Error => new FileError(location, cause);
  const variable = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const { bucket, prefix } = parseS3Location(location);

  const accessKeyId = variable("AWS_ACCESS_KEY_ID");
  const secretAccessKey = variable("AWS_SECRET_ACCESS_KEY");
  const sessionToken = variable("AWS_SESSION_TOKEN");
  if (!accessKeyId || !secretAccessKey) {
    throw fail("set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  }
  // fetch would refuse these with a message that quotes them.
  if (/[^!-~]/.test(accessKeyId + (sessionToken ?? ""))) {
    throw fail("AWS_ACCESS_KEY_ID or AWS_SESSION_TOKEN holds a character that no credential has");
  }
  const region = variable("AWS_REGION") ?? variable("AWS_DEFAULT_REGION") ?? "us-east-1";
  if (!/^[\w-]+$/.test(region)) throw fail("AWS_REGION is not the name of a region");

  const endpoint = variable("AWS_ENDPOINT_URL_S3") ?? variable("AWS_ENDPOINT_URL");
  if (endpoint && !(/^https?:\/\/[^@?#]+$/.test(endpoint) && URL.canParse(endpoint))) {
    throw fail("AWS_ENDPOINT_URL must be an http or https URL, with no user and no query");
  }
  const host = `s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`;
  // Amazon's certificate does not cover a bucket name with a dot.
  const amazon = bucket.includes(".") ? `https://${host}/${bucket}/` : `https://${bucket}.${host}/`;
  const bucketUrl = endpoint ? `${endpoint.replace(/\/+$/, "")}/${bucket}/` : amazon;
  return { bucketUrl, prefix, region, accessKeyId, secretAccessKey, sessionToken };
}
