import { setTimeout as delay } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { XMLParser } from "fast-xml-parser";
import { FileError } from "../../files/errors.js";
import { unlessThrown } from "../../files/unless.js";
import { sha256 } from "../checksum.js";
import { checkKey, isName, MAX_OBJECT_BYTES, TOO_LARGE } from "./keys.js";
import { type S3Settings, s3Settings } from "./s3-settings.js";
import type { Store } from "./store.js";

const ATTEMPTS = 5;
const FIRST_BACKOFF = 100;
/** For an answer to begin. An upload also gets the time it takes at `SLOWEST_UPLOAD`. */
const TIMEOUT = 30_000;
/** Bytes a millisecond. */
const SLOWEST_UPLOAD = 50;

interface Answer {
  status: number;
  body: Buffer;
}

interface Document {
  Error?: { Code?: string };
  ListBucketResult?: {
    Contents?: { Key: string }[];
    IsTruncated?: string;
    NextContinuationToken?: string;
  };
}

const parser = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  isArray: (name) => name === "Contents",
});

const documentOf = ({ body }: Answer): Document => unlessThrown(() => parser.parse(body)) ?? {};

/** An upload that stalled, and a clash with another request for the same object. */
const TRANSIENT_CODES = ["RequestTimeout", "OperationAborted"];

const codeOf = (answer: Answer): string => String(documentOf(answer).Error?.Code ?? "");

const isTransient = (answer: Answer): boolean =>
  answer.status >= 500 ||
  answer.status === 429 ||
  (answer.status >= 400 && TRANSIENT_CODES.includes(codeOf(answer)));

const encode = (text: string): string =>
  encodeURIComponent(text).replace(
    /[!'()*]/g,
    (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`,
  );

export class S3Store implements Store {
  readonly location: string;
  readonly #settings: S3Settings;
  readonly #client: AwsClient;

  constructor(location: string, environment: NodeJS.ProcessEnv) {
    this.#settings = s3Settings(location, environment);
    this.location = location.replace(/\/+$/, "");
    this.#client = new AwsClient({ ...this.#settings, service: "s3" });
  }

  async get(key: string): Promise<Buffer | null> {
    const answer = await this.#request("GET", key, this.#urlOf(key));
    if (answer.status === 200) return answer.body;
    // A missing bucket is a 404 too, and so is a server that is not S3 at all.
    if (codeOf(answer) === "NoSuchKey") return null;
    throw this.#refusal(key, answer);
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    const answer = await this.#request("PUT", key, this.#urlOf(key), bytes);
    if (answer.status !== 200) throw this.#refusal(key, answer);
  }

  async list(folder: string): Promise<string[]> {
    const prefix = `${this.#settings.prefix}${checkKey(folder)}/`;
    const first = `${this.#settings.bucketUrl}?list-type=2&delimiter=%2F&prefix=${encode(prefix)}`;
    const names = new Set<string>();
    const visited = new Set<string>();
    for (let url = first; ; ) {
      visited.add(url);
      const answer = await this.#request("GET", folder, url);
      const page = documentOf(answer).ListBucketResult;
      if (answer.status !== 200 || page === undefined) throw this.#refusal(folder, answer);
      for (const { Key } of page.Contents ?? []) names.add(Key.slice(prefix.length));
      if (page.IsTruncated !== "true") return [...names].filter(isName).sort();
      url = `${first}&continuation-token=${encode(page.NextContinuationToken ?? "")}`;
      if (visited.has(url)) throw this.#error(folder, "the listing does not advance");
    }
  }

  #urlOf(key: string): string {
    const { bucketUrl, prefix } = this.#settings;
    return bucketUrl + (prefix + checkKey(key)).split("/").map(encode).join("/");
  }

  /** Every request here can be repeated, so a transient refusal or a lost connection is tried again. */
  async #request(method: string, key: string, url: string, body?: Uint8Array): Promise<Answer> {
    const headers = { "x-amz-content-sha256": sha256(body ?? "") };
    for (let attempt = 1; ; attempt++) {
      try {
        const signed = await this.#client.sign(url, { method, headers });
        const answer = await this.#send(key, signed, body);
        if (!isTransient(answer) || attempt === ATTEMPTS) return answer;
      } catch (error) {
        if (error instanceof FileError) throw error;
        const { message } = ((error as Error).cause ?? error) as Error;
        const cause = `cannot reach ${new URL(url).origin}: ${message || "no connection"}`;
        if (attempt === ATTEMPTS) throw this.#error(key, cause);
      }
      await delay(FIRST_BACKOFF * 2 ** (attempt - 1) * (0.5 + Math.random() / 2));
    }
  }

  async #send(key: string, { url, method, headers }: Request, body?: Uint8Array): Promise<Answer> {
    const controller = new AbortController();
    const timer = setTimeout(
      () => controller.abort(new Error("it stopped answering")),
      TIMEOUT + (body?.length ?? 0) / SLOWEST_UPLOAD,
    );
    try {
      const response = await fetch(url, {
        method,
        headers,
        body: body as Uint8Array<ArrayBuffer> | undefined,
        // A redirect would carry the upload to a host that the user never named.
        redirect: "manual",
        signal: controller.signal,
      });
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (size > MAX_OBJECT_BYTES) throw this.#error(key, TOO_LARGE);
        chunks.push(chunk);
        timer.refresh();
      }
      return { status: response.status, body: Buffer.concat(chunks) };
    } finally {
      clearTimeout(timer);
    }
  }

  #refusal(key: string, answer: Answer): Error {
    const { status } = answer;
    const said = `${status} ${codeOf(answer).slice(0, 100)}`.trim();
    if (codeOf(answer) === "RequestTimeTooSkewed")
      return this.#error(key, `this machine's clock is too far from the store's (${said})`);
    if (status === 401 || status === 403) {
      return this.#error(key, `the store refused the credentials (${said})`);
    }
    const hint = status >= 300 && status < 400 ? ". Check AWS_REGION and AWS_ENDPOINT_URL" : "";
    return this.#error(
      key,
      `the store answered ${status === 200 ? "as no S3 server does" : said}${hint}`,
    );
  }

  #error(key: string, cause: string): Error {
    return new FileError(`${this.location}/${key}`, cause);
  }
}
