import type { Marker } from "../recording/index.js";
import { marker } from "./marker.js";

const INPUT_CALL = /\b(type|press|paste|bytes)\(.*/s;

const withoutArguments = (text: string): string =>
  text.replace(INPUT_CALL, (_, verb) => `${verb}(${marker("input")})`);

/**
 * A failure trace repeats its input in its markers: as a label, a source line, the bytes sent and
 * the history under an error. A password typed there was never on a screen, and matches no rule.
 */
export function withoutInput({ time, label, data }: Marker): Marker {
  const { step } = (data ?? {}) as { step?: Record<string, unknown> | null };
  if (typeof step?.kind !== "string") return { time, label, data };
  const { kind, duration, location, code, error } = step;
  const firstLine = (text: unknown): string | undefined =>
    typeof text === "string" ? withoutArguments(text.split("\n", 1)[0] ?? "") : undefined;
  const kept = {
    kind,
    duration,
    location,
    code: kind === "assertion" ? firstLine(code) : undefined,
    error: firstLine(error),
  };
  return { time, label: withoutArguments(label), data: { step: kept } };
}
