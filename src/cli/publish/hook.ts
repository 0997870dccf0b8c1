import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathWithin } from "../../files/paths.js";
import { repositoryOf } from "../../publish/project.js";
import { findPushHook, hookCaveat, installPushHook } from "../../publish/push-hook.js";
import { isRemote, storeDirectory } from "../../publish/store/open-store.js";
import { parseS3Location } from "../../publish/store/s3-settings.js";
import { note, warn } from "../errors.js";
import { type RedactionFlags, redactionArguments, redactionOptions } from "../redaction-options.js";

/** Hooks run in the repository's root, so a path inside it can be given as every clone has it. */
function fromRoot(root: string, flag: string): string {
  const [, name, path] = /^(--(?:to|patterns|root)=)(\/.*)$/s.exec(flag) ?? [];
  if (!path) return flag;
  const inside = pathWithin(root, path);
  return inside === null ? flag : `${name}./${inside}`;
}

export function installHook(options: RedactionFlags & { to?: string }): void {
  const { to } = options;
  // A bad pattern or store is refused now, and not at the next push.
  redactionOptions(options);
  if (to && isRemote(to)) parseS3Location(to);
  const flags = [
    ...(to ? [`--to=${isRemote(to) ? to : storeDirectory(to)}`] : []),
    ...redactionArguments(options),
  ];
  const root = repositoryOf(".") ?? resolve(".");
  const place = findPushHook(root);
  // Husky's hooks are committed, so they name this machine's paths only if nothing else will do.
  const shared = place.husky !== null;
  const inProject = shared && existsSync(join(root, "node_modules/.bin/ghostspec"));
  const program = inProject ? [] : [process.execPath, realpathSync(process.argv[1] ?? "")];
  const kept = installPushHook(
    place,
    program,
    shared ? flags.map((flag) => fromRoot(root, flag)) : flags,
  );
  note(
    `Installed ${place.hook}${kept ? `. It first runs the hook that was there, now ${kept}` : ""}`,
  );
  if (shared) note(`Commit ${kept ? "both files" : "it"} to publish from every clone`);
  const caveat = hookCaveat(root, place);
  if (caveat) warn(caveat);
}
