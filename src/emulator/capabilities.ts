import { checkOptionNames, checkWholeNumber, isRecord, wrongArgument } from "../model/index.js";

/** What a terminal says of itself when a program asks. */
export interface Capabilities {
  /** Its terminfo name: `TERM`, and the answer to XTGETTCAP `TN`. */
  readonly term: string;
  /** The answer to XTVERSION. */
  readonly version: string;
  /** The answer to DA1. */
  readonly primaryAttributes: readonly number[];
  /** The answer to DA2. */
  readonly secondaryAttributes: readonly number[];
  readonly trueColor: boolean;
  readonly kittyKeyboard: boolean;
  /** Mode 2026. */
  readonly synchronizedOutput: boolean;
  /** Mode 2027. */
  readonly graphemeClustering: boolean;
  /** Mode 2031 and `CSI ? 996 n`. */
  readonly colorSchemeReports: boolean;
  /** Mode 2048. */
  readonly inBandResize: boolean;
}

export const GHOSTTY_VERSION = "1.3.2";

const GHOSTTY: Capabilities = Object.freeze({
  term: "xterm-ghostty",
  version: `ghostty ${GHOSTTY_VERSION}`,
  primaryAttributes: Object.freeze([62, 22, 52]),
  secondaryAttributes: Object.freeze([1, 10, 0]),
  trueColor: true,
  kittyKeyboard: true,
  synchronizedOutput: true,
  graphemeClustering: true,
  colorSchemeReports: true,
  inBandResize: true,
});

const XTERM: Capabilities = Object.freeze({
  term: "xterm-256color",
  version: "XTerm(379)",
  primaryAttributes: Object.freeze([64, 1, 2, 6, 9, 15, 16, 17, 18, 21, 22, 28]),
  secondaryAttributes: Object.freeze([41, 379, 0]),
  trueColor: false,
  kittyKeyboard: false,
  synchronizedOutput: false,
  graphemeClustering: false,
  colorSchemeReports: false,
  inBandResize: false,
});

/** Profiles to pin a terminal to. Spread one to change a part of it. */
export const Capabilities: { readonly GHOSTTY: Capabilities; readonly XTERM: Capabilities } =
  Object.freeze({ GHOSTTY, XTERM });

const OPTIONAL_MODES: Record<number, keyof Capabilities | undefined> = {
  2026: "synchronizedOutput",
  2027: "graphemeClustering",
  2031: "colorSchemeReports",
  2048: "inBandResize",
};

export function supportsMode(capabilities: Capabilities, mode: number): boolean {
  const name = OPTIONAL_MODES[mode];
  return name === undefined || capabilities[name] === true;
}

/** Whether it also has the habits of the Ghostty app that no capability names. */
export function isGhostty(capabilities: Capabilities): boolean {
  return capabilities.term === GHOSTTY.term;
}

export function checkCapabilities(capabilities: Capabilities): void {
  if (capabilities === GHOSTTY || capabilities === XTERM) return;
  if (!isRecord(capabilities)) {
    throw wrongArgument("capabilities", "a profile such as Capabilities.XTERM", capabilities);
  }
  for (const [name, model] of Object.entries(GHOSTTY)) {
    const value: unknown = capabilities[name as keyof Capabilities];
    if (typeof value === typeof model && Array.isArray(value) === Array.isArray(model)) continue;
    throw new TypeError(
      `capabilities.${name} is missing or of the wrong type. ` +
        "Start from a profile: { ...Capabilities.XTERM, trueColor: true }",
    );
  }
  checkOptionNames("capabilities", capabilities, Object.keys(GHOSTTY));
  for (const name of ["primaryAttributes", "secondaryAttributes"] as const) {
    checkWholeNumber(`The length of capabilities.${name}`, capabilities[name].length, 1, 64);
    for (const code of capabilities[name])
      checkWholeNumber(`capabilities.${name}[]`, code, 0, 65535);
  }
}

const TRUE_COLOR_NAMES = ["RGB", "Tc", "setrgbf", "setrgbb"].map((name) =>
  Buffer.from(name).toString("hex"),
);

/** Ghostty's reply as a terminal with these capabilities gives it, or `null` if it gives none. */
export function restrictReply(capabilities: Capabilities, reply: Uint8Array): Uint8Array | null {
  const text = Buffer.from(reply).toString("latin1");
  // The library answers DA3, and the app does not.
  if (isGhostty(capabilities) && text.startsWith("\x1bP!|")) return null;
  if (capabilities === GHOSTTY) return reply;
  if (!capabilities.kittyKeyboard && /^\x1b\[\?\d+u$/.test(text)) return null;
  if (!capabilities.colorSchemeReports && text.startsWith("\x1b[?997;")) return null;
  if (!capabilities.inBandResize && text.startsWith("\x1b[48;")) return null;
  const mode = /^\x1b\[\?(\d+);\d\$y$/.exec(text)?.[1];
  if (mode && !supportsMode(capabilities, Number(mode))) {
    return new TextEncoder().encode(`\x1b[?${mode};0$y`);
  }
  const name = /^\x1bP1\+r([0-9a-f]+)/i.exec(text)?.[1]?.toLowerCase() ?? "";
  if (!capabilities.trueColor && TRUE_COLOR_NAMES.includes(name)) {
    return new TextEncoder().encode("\x1bP0+r\x1b\\");
  }
  return reply;
}
