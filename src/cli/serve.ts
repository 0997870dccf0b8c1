import { existsSync } from "node:fs";
import { FileError } from "../files/errors.js";
import { listItems } from "../publish/store/items.js";
import { isRemote, openStore } from "../publish/store/open-store.js";
import { Library } from "../publish/viewer/library.js";
import { startViewer } from "../publish/viewer/server.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { note, warn } from "./errors.js";
import { print } from "./output.js";
import { type RedactionFlags, redactionOptions, withRedactionFlags } from "./redaction-options.js";
import { configuredStore, defaultStore, storeOption } from "./store-option.js";

interface Options extends RedactionFlags {
  port: number;
  fixtures?: string;
}

async function serve(given: string | undefined, options: Options): Promise<void> {
  const { fixtures } = options;
  const location =
    configuredStore(given) ?? (existsSync(defaultStore()) ? defaultStore() : undefined);
  for (const path of [location, fixtures]) {
    if (path !== undefined && !isRemote(path) && !existsSync(path)) {
      throw new FileError(path, "there is no such directory");
    }
  }
  if (location === undefined && fixtures === undefined) {
    throw new Error("there is no store. Name one, publish something, or give --fixtures");
  }
  const store = location === undefined ? null : await openStore(location);
  // A wrong bucket or credential stops the command, instead of the first page.
  const isEmpty = store !== null && (await listItems(store)).length === 0;
  if (isEmpty && fixtures === undefined) warn(`nothing has been published to ${store.location}`);
  const library = new Library(store, fixtures ?? null, redactionOptions(options));
  const url = await startViewer(library, options.port, (message) => note(`ghostspec: ${message}`));
  note(`Serving ${store?.location ?? `the fixtures in ${fixtures}, as no store is configured`}`);
  await print(url);
}

export const run = defineCommand("serve", (command) =>
  withRedactionFlags(
    command
      .argument(
        "[store]",
        "a directory or s3://bucket/prefix (default: as for publish)",
        storeOption,
      )
      .option(
        "--port <n>",
        "the port on 127.0.0.1, or 0 for a free one",
        wholeNumberOption(0, 65_535),
        0,
      )
      .option("--fixtures <directory>", "recordings to fall back on, for items not in the store"),
  ).action(serve),
);
