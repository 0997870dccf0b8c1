import type { Check } from "./check.js";
import { contrast } from "./contrast.js";
import { crash } from "./crash.js";
import { flicker } from "./flicker.js";
import { garbage } from "./garbage.js";
import { restore } from "./restore.js";
import { scrollback } from "./scrollback.js";
import { stackTrace } from "./stack-trace.js";
import { unread } from "./unread.js";
import { unsupported } from "./unsupported.js";

/** Every check, in the order in which problems are listed. Options, types and YAML follow from it. */
export const CHECKS = {
  crash,
  unread,
  restore,
  flicker,
  scrollback,
  contrast,
  garbage,
  stackTrace,
  unsupported,
} satisfies Record<string, Check<string> | Check>;

export type CheckName = keyof typeof CHECKS;

export const CHECK_NAMES = Object.keys(CHECKS) as CheckName[];
