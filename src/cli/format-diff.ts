import { describeDifference } from "../model/diff/describe.js";
import type { Difference } from "../model/diff/difference.js";

export function formatDiff(difference: Difference, color: boolean, context = 3): string {
  return describeDifference(difference, { color, context }).join("\n") || "  no change";
}
