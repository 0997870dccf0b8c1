import { supportsMode } from "../emulator/capabilities.js";
import { Capabilities, type Emulator, knowsOsc } from "../emulator/index.js";
import { abbreviate, escapeControls } from "../model/index.js";
import type { Check } from "./check.js";
import { Replay } from "./output/replay.js";
import { isQuery, MAX_BODY, type Sequence } from "./output/splitter.js";

/** What Ghostty's parser dispatches. It has no call that says so, as it has for modes and OSC. */
const KNOWN: Record<Exclude<Sequence["kind"], "osc">, RegExp> = {
  csi: /^(?:[\d;:]*(?:[@-MPSTWXZ`a-hj-nr-u]|[ "]q|\$[p}])|\?[\d;]*(?:[JKWhlnrsu]|\$p)|>[\d;]*[cmnqsu]|<\d*u|=[\d;]*[cu])$/,
  escape: /^(?:[()*+][AB0]|#8|[78=>DEHMNOVWZ\\cno|}~])$/,
  // Kitty graphics is not in our build, and is in the app.
  string: /^(?:P[+$]q|P1000p|_G|_25a1)/,
};
const KNOWN_ATTRIBUTE = /^0*(?:\d?|2[1-57-9]|[34][0-79]|5[359]|(?:9|10)[0-7]|4:\d?)$/;
const EXTENDED_COLOR = /(?<=^|;)([345])8(?:;(5);\d*|;(2);\d*;\d*;\d*|:(\d)[\d:]*)/g;
const INTRODUCERS = { csi: "ESC [", escape: "ESC ", osc: "ESC ]", string: "ESC " };
/** Terminals without curly or coloured underlines, by their `TERM`. */
const PLAIN_TERMINAL = /^(?:xterm(?:-\d*color)?|screen.*|linux|vt\d+|ansi|dumb)$/;

const modesOf = (body: string): number[] =>
  /^\??[\d;]+h$/.test(body) ? (body.match(/\d+/g) ?? []).map(Number) : [];

/** What the sequence uses and these capabilities lack. */
function lacked({ kind, body }: Sequence, capabilities: Capabilities): string | undefined {
  if (kind === "string" && body.startsWith("_G") && !body.includes("a=q"))
    return PLAIN_TERMINAL.test(capabilities.term) ? "Kitty graphics" : undefined;
  if (kind !== "csi") return undefined;
  if (!capabilities.kittyKeyboard && /^[>=]0*[1-9][\d;]*u$/.test(body))
    return "the Kitty keyboard protocol";
  const mode = body[0] === "?" && modesOf(body).find((set) => !supportsMode(capabilities, set));
  if (mode) return `mode ${mode}`;
  if (!/^[\d;:]*m$/.test(body)) return undefined;
  const colors = [...body.matchAll(EXTENDED_COLOR)];
  if (!capabilities.trueColor && colors.some((color) => (color[3] ?? color[4]) === "2"))
    return "true colour";
  if (!PLAIN_TERMINAL.test(capabilities.term)) return undefined;
  if (/(?:^|;)4:[3-5]/.test(body)) return "a curly, dotted or dashed underline";
  return colors.some((color) => color[1] === "5") ? "a coloured underline" : undefined;
}

function isKnown({ kind, body }: Sequence, emulator: Emulator): boolean {
  if (body.length === MAX_BODY) return true;
  if (kind === "osc") return knowsOsc(body);
  if (!KNOWN[kind].test(body)) return false;
  if (kind !== "csi") return true;
  if (/^[\d;:]*m$/.test(body)) {
    const attributes = body.slice(0, -1).replace(EXTENDED_COLOR, "").split(";");
    return attributes.every((attribute) => KNOWN_ATTRIBUTE.test(attribute));
  }
  return modesOf(body).every((mode) => emulator.native.knowsMode(mode, body[0] !== "?"));
}

/** A program sends the same few sequences again and again. */
const MAX_REMEMBERED = 10_000;
/** More than are ever listed. */
const MAX_SUSPECTS = 10;

export const unsupported: Check = {
  failsWhen: "the program sends what the pinned capabilities lack, or what Ghostty does not know",
  onByDefault: false,
  start(context) {
    const { capabilities = Capabilities.GHOSTTY, live } = context;
    const replay = Replay.of(context);
    const harmless = new Set<string>();
    const reported = new Set<string>();
    /** Since the last text. They were a probe if the program goes on to ask where the cursor is. */
    const suspects = new Map<string, { message: string; advice: string }>();

    const suspect = (sequence: Sequence): [key: string, message: string, advice: string] | null => {
      const spelled = INTRODUCERS[sequence.kind] + escapeControls(abbreviate(sequence.body, 40));
      const feature = lacked(sequence, capabilities);
      if (feature) {
        const message = `The program used ${feature} (${spelled}), which this terminal lacks`;
        return [
          feature,
          message,
          "Look at TERM and COLORTERM, or ask the terminal, and fall back.",
        ];
      }
      if (isKnown(sequence, live.emulator)) return null;
      const message = `The program sent ${spelled}, which Ghostty does not know`;
      return [spelled, message, "Send it only to a terminal that is known to take it."];
    };
    const report = (): void => {
      for (const [key, finding] of suspects) {
        const { moment } = replay;
        const { row, column } = replay.grid.cursor;
        reported.add(key);
        context.report({ ...finding, marks: [{ row, from: column, to: column + 1 }], ...moment });
      }
      suspects.clear();
    };

    return replay.follow({
      sequence(sequence) {
        const { kind, body } = sequence;
        if (harmless.has(kind + body) || reported.size + suspects.size >= MAX_SUSPECTS) return;
        if (isQuery(sequence)) {
          if (body.endsWith("6n")) suspects.clear();
          return;
        }
        const [key, message = "", advice = ""] = suspect(sequence) ?? [];
        if (key && !reported.has(key) && !suspects.has(key)) suspects.set(key, { message, advice });
        else if (!key && harmless.size < MAX_REMEMBERED) harmless.add(kind + body);
      },
      text(text) {
        if (suspects.size > 0 && text >= " ") report();
      },
      pause: report,
    });
  },
};
