// An action is plain data for one thing done to a terminal. Every method of a session makes one,
// and so do YAML steps and commands. Its label, its redaction and its code are derived from it.
import { abbreviate, checkBoolean, isRecord, type LocatorData, quote } from "../model/index.js";
import type { ThemeSource } from "../theme/index.js";
import type { WaitTarget } from "./conditions.js";
import type { Delays } from "./delays.js";
import type {
  ClickOptions,
  DragOptions,
  HoverOptions,
  ScrollDirection,
  ScrollOptions,
} from "./input/mouse-actions.js";
import type { WaitOptions } from "./options.js";
import { describeTarget, type Target } from "./targets.js";

export type InputAction =
  /** With `secret`, neither the text nor its bytes reach a report, a trace or a recording. */
  | { type: "type" | "paste"; text: string; secret?: boolean; options?: Delays }
  | { type: "press"; keys: readonly string[]; options?: Delays }
  | { type: "keyDown" | "keyUp"; key: string }
  | { type: "bytes"; data: string | Uint8Array }
  | { type: "click"; target: Target; options?: ClickOptions }
  | { type: "hover"; target: Target; options?: HoverOptions }
  | { type: "drag"; from: Target; to: Target; options?: DragOptions }
  | {
      type: "scroll";
      direction: ScrollDirection;
      options?: Omit<ScrollOptions, "at"> & { at?: Target };
    }
  /** The deadline for its end starts once `meanwhile`, which may answer its questions, is over. */
  | { type: "run"; line: string; options?: WaitOptions; meanwhile?: Promise<void> }
  | { type: "setTheme"; theme: ThemeSource }
  | { type: "focus" | "blur" | "hangUp" }
  | { type: "resize"; columns: number; rows: number };

export type WaitAction =
  | { type: "step" | "events" }
  | { type: "settle" | "waitForExit"; options?: WaitOptions }
  | { type: "waitFor"; target: WaitTarget | LocatorData; options?: WaitOptions }
  | { type: "waitForStable"; milliseconds: number; options?: WaitOptions };

/** It takes its turn among the inputs, and sends the program nothing. */
export type ExecAction = { type: "exec"; line: string; options?: WaitOptions };

export type Action = ExecAction | InputAction | WaitAction;

const WAITS = ["step", "events", "settle", "waitForExit", "waitFor", "waitForStable"];

export const isWait = (action: Action): action is WaitAction => WAITS.includes(action.type);

export interface TypeOptions extends Delays {
  /** Keeps the text out of reports, traces, stored screens and recordings, even if it is echoed. */
  secret?: boolean;
}

export function typeAction(text: string, given: TypeOptions | undefined): Action {
  if (!isRecord(given) || !("secret" in given)) return { type: "type", text, options: given };
  const { secret, ...options }: TypeOptions = given;
  checkBoolean("secret", secret);
  return { type: "type", text, secret, options };
}

export const isSecret = (action: Action): boolean => "secret" in action && !!action.secret;

/** Its text, unless that is so short that it may be only some keys of the secret. */
export const wholeSecretOf = (action: Action): string | undefined =>
  "text" in action && typeof action.text === "string" && action.text.length > 3
    ? action.text
    : undefined;

const textLabel = (text: unknown): string => quote(abbreviate(String(text)));

function describeArguments(action: Action): string {
  switch (action.type) {
    case "type":
    case "paste":
      return action.secret ? "a secret" : textLabel(action.text);
    case "run":
    case "exec":
      return textLabel(action.line);
    case "press":
      return abbreviate(action.keys.map(textLabel).join(", "), 100);
    case "keyDown":
    case "keyUp":
      return textLabel(action.key);
    case "bytes":
      return ArrayBuffer.isView(action.data)
        ? `${action.data.length} bytes`
        : textLabel(action.data);
    case "click":
    case "hover":
      return describeTarget(action.target);
    case "drag":
      return `${describeTarget(action.from)}, ${describeTarget(action.to)}`;
    case "scroll":
      return textLabel(action.direction);
    case "setTheme":
      return typeof action.theme === "string" ? textLabel(action.theme) : "a theme";
    case "resize":
      return `${action.columns}, ${action.rows}`;
    case "waitFor":
      return typeof action.target === "function" ? "a function" : describeTarget(action.target);
    case "waitForStable":
      return String(action.milliseconds);
    default:
      return "";
  }
}

/** As a spec would write it, with long text cut short: `press("Enter")`. */
export const describeAction = (action: Action): string =>
  `${action.type}(${describeArguments(action)})`;
