import { lstatSync, statSync } from "node:fs";

/** Why a file that nobody named may not be trusted to run code, or `null` if it may. */
export function foreignOwner(path: string): string | null {
  const self = process.getuid?.();
  // Whoever owns a link chooses its target.
  const stranger = [lstatSync(path).uid, statSync(path).uid].find(
    (uid) => uid !== 0 && uid !== self,
  );
  return self === undefined || stranger === undefined
    ? null
    : `it belongs to another user (uid ${stranger})`;
}
