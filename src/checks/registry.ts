import type { Check } from "./check.js";
import { crash } from "./crash.js";

/** Every check, in the order in which problems are listed. Options, types and YAML follow from it. */
export const CHECKS = { crash } satisfies Record<string, Check<string> | Check>;

export type CheckName = keyof typeof CHECKS;

export const CHECK_NAMES = Object.keys(CHECKS) as CheckName[];
