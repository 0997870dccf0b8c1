import type { Capabilities } from "./capabilities.js";
import { Emulator, type EmulatorOptions, withEmulator } from "./emulator.js";

const hex = (text: string): string => Buffer.from(text).toString("hex");

/** Asks a terminal of its own the questions that a program would ask, and reads the answers. */
export function probeCapabilities(
  options: Pick<EmulatorOptions, "capabilities"> = {},
): Capabilities {
  let replies = "";
  const emulator = new Emulator({
    ...options,
    onReply: (bytes) => {
      replies += Buffer.from(bytes).toString("latin1");
    },
  });
  const ask = (query: string, answer: RegExp): string | undefined => {
    replies = "";
    emulator.write(query);
    return answer.exec(replies)?.[1];
  };
  const numbers = (list = ""): number[] => list.split(";").map(Number);
  const termcap = (name: string): string | undefined =>
    ask(`\x1bP+q${hex(name)}\x1b\\`, /\x1bP1\+r\w+=?(\w*)/);
  const knowsMode = (mode: number): boolean => !!ask(`\x1b[?${mode}$p`, /;([123])\$y/);
  return withEmulator(emulator, () => ({
    term: Buffer.from(termcap("TN") ?? "", "hex").toString(),
    version: ask("\x1b[>q", /\x1bP>\|(.*)\x1b\\/) ?? "",
    primaryAttributes: numbers(ask("\x1b[c", /\x1b\[\?([\d;]+)c/)),
    secondaryAttributes: numbers(ask("\x1b[>c", /\x1b\[>([\d;]+)c/)),
    trueColor: termcap("RGB") !== undefined,
    kittyKeyboard: !!ask("\x1b[?u", /\x1b\[\?(\d+)u/),
    synchronizedOutput: knowsMode(2026),
    graphemeClustering: knowsMode(2027),
    colorSchemeReports: !!ask("\x1b[?996n", /\x1b\[\?997;(\d)n/),
    inBandResize: knowsMode(2048),
  }));
}
