/**
 * "report" is what programs often ignore: a mouse or focus event, a signal, a new theme. "release"
 * ends a key press or a click. "text" goes into a line that the terminal gathers.
 */
export type InputKind = "start" | "key" | "escape" | "text" | "report" | "release";

/** Something that was done to the program. */
export interface Input {
  kind: InputKind;
  time: number;
  /** Pauses that the spec has chosen, in place of what pacing would guess. */
  keyDelay?: number;
  escapeDelay?: number;
  /** The timers that it had just before an Escape, if they could be seen. */
  timersBefore?: readonly number[] | null;
}

/** The end of a click in the SGR and the X10 format, and of a key press in the Kitty protocol. */
const RELEASE = /^\x1b\[(?:<[\d;]+m|M[#'+/37;?]|[\d:]*;\d+:3\D)/;
const REPORT = /^\x1b\[(?:[<M]|[IO]$)/;
const CONTROL = /[\0-\x1f]/;

/** `gathersLines` is asked only about plain text. */
export function kindOf(bytes: Uint8Array, gathersLines: () => boolean): InputKind {
  const text = String.fromCharCode(...bytes.subarray(0, 32));
  if (text === "\x1b") return "escape";
  if (RELEASE.test(text)) return "release";
  if (REPORT.test(text)) return "report";
  return !CONTROL.test(text) && gathersLines() ? "text" : "key";
}
