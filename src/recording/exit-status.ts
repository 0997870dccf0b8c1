import { constants } from "node:os";

/** As a shell reports it. A signal that has no name is given by its number, as `SIG34`. */
export function shellStatus(code: number | null, signal: string | null): number {
  if (code !== null) return code;
  const known = Object.entries(constants.signals).find(([name]) => name === signal);
  return 128 + (known?.[1] ?? Number(signal?.match(/^SIG(\d{1,2})$/)?.[1] ?? 0));
}
