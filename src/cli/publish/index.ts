import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { clearCapture, finishedCaptures, sweepPublished } from "../../publish/capture/buffer.js";
import { activeDirectory } from "../../publish/capture/journal.js";
import { prepareCapture } from "../../publish/prepare-capture.js";
import { prepareRecording } from "../../publish/prepare-recording.js";
import { projectRoot } from "../../publish/project.js";
import { latestNamed, nameOf, type PreparedItem, uploadItem } from "../../publish/store/items.js";
import type { Manifest } from "../../publish/store/manifest.js";
import { openStore } from "../../publish/store/open-store.js";
import type { Store } from "../../publish/store/store.js";
import type { RedactionOptions } from "../../redact/detector.js";
import { defineCommand } from "../define-command.js";
import { note, reportError, UsageError, warn } from "../errors.js";
import { openRecording } from "../open-recording.js";
import { print } from "../output.js";
import { progress } from "../progress.js";
import { type RedactionFlags, redactionOptions, withRedactionFlags } from "../redaction-options.js";
import { heedSignals } from "../signals.js";
import { configuredStore, defaultStore, storeOption } from "../store-option.js";
import { installHook } from "./hook.js";

interface Options extends RedactionFlags {
  to?: string;
  installHook?: boolean;
}

/** Publishing an old version again writes nothing, so its name goes on giving the newer one. */
async function warnIfSuperseded(store: Store, { id, name: given }: Manifest): Promise<void> {
  const name = /^[ -~]*$/.test(given) ? nameOf(id) : given;
  // Another item's damage is no fault of this one.
  const latest = await latestNamed(store, name).catch(() => null);
  if (latest && latest.id !== id) {
    warn(`the name ${name} still gives ${latest.id}, which was published later`);
  }
}

/** `null` if another run has published and cleared it meanwhile, so that what was read is partial. */
async function prepareUnlessTaken(capture: string, options: RedactionOptions) {
  try {
    const item = await prepareCapture(capture, options);
    return existsSync(capture) ? item : null;
  } catch (error) {
    if (existsSync(capture)) throw error;
    return null;
  }
}

async function publish(files: string[], options: Options): Promise<void> {
  const root = projectRoot(".");
  const forFiles = redactionOptions(options, files);
  const forCaptures = { ...forFiles, roots: [root, ...(forFiles.roots ?? [])] };
  const store = await openStore(configuredStore(options.to) ?? defaultStore());
  const captures = finishedCaptures(root);
  sweepPublished(root);
  if (files.length === 0 && existsSync(activeDirectory(root))) {
    note("The active capture is left out until you run: ghostspec capture finish");
  }
  if (files.length + captures.length === 0) return note("No finished capture to publish");

  for (const source of files.length > 0 ? files : captures) {
    const isCapture = captures.includes(resolve(source));
    const onProgress = progress(`publishing ${source}`);
    let item: PreparedItem | null = null;
    try {
      item = isCapture
        ? await prepareUnlessTaken(source, { ...forCaptures, onProgress })
        : await prepareRecording(await openRecording(source), { ...forFiles, onProgress });
    } catch (error) {
      // One bad file does not hold up the rest, as a broken store does.
      reportError(error);
    }
    if (!item) continue;
    const changed = await uploadItem(store, item);
    if (isCapture) clearCapture(root, source);
    const { id, redactions } = item.manifest;
    note(
      `${changed ? "Published to" : "Already in"} ${store.location}: ${id} (masked: ${redactions})`,
    );
    if (!changed) await warnIfSuperseded(store, item.manifest);
    await print(id);
    await heedSignals();
  }
}

export const run = defineCommand("publish", (command) =>
  withRedactionFlags(
    command
      .argument("[file...]", "recordings or finished captures (default: all finished captures)")
      .option(
        "--to <store>",
        "a directory or s3://bucket/prefix (default: $GHOSTSPEC_STORE, or .ghostspec/store)",
        storeOption,
      )
      .option("--install-hook", "add a git pre-push hook that publishes with these options"),
  ).action(async (files: string[], options: Options) => {
    if (!options.installHook) return publish(files, options);
    if (files.length > 0) throw new UsageError("--install-hook takes no file");
    installHook(options);
  }),
);
