import {
  checkBoolean,
  type ExpectedStyle,
  isRecord,
  type Locator,
  locatorParts,
} from "../model/index.js";
import { echoesOf } from "../session/echo/echoes.js";
import type { WaitOptions } from "../session/index.js";
import type { Claim } from "./claims.js";
import { type Call, check, type Outcome } from "./outcome.js";
import { Reader } from "./reader.js";

export interface ReadOptions extends WaitOptions {
  /** Counts a match that lies wholly in the echo of a line that was entered. */
  echo?: boolean;
}

/** What a check says besides its text, which bears on the matches that count. */
interface Intent {
  absence?: boolean;
  style?: ExpectedStyle;
  target?: Locator;
}

/** Options that are no object are passed on, for the wait to refuse. */
export function splitEcho(options: ReadOptions = {}): [echo: boolean, wait: WaitOptions] {
  if (!isRecord(options as unknown)) return [false, options];
  const { echo = false, ...wait } = options;
  checkBoolean("echo", echo);
  return [echo, wait];
}

/** Checks a claim about text, as a person would read the screen. */
export function read(
  call: Call,
  claimOf: (reader: Reader) => Claim,
  options: ReadOptions | undefined,
  { absence = false, style, target = call.locator }: Intent = {},
): Outcome {
  const [echo, wait] = splitEcho(options);
  const echoes = echo ? undefined : echoesOf(call.screen);
  const links = target ? locatorParts(target).links : [];
  const styles = [style, ...links.map((link) => (link.type === "filter" ? link.style : undefined))];
  const reading = {
    absence: absence || call.negated,
    styles: styles.filter((one) => one !== undefined),
  };
  const claim = claimOf(new Reader({ ...reading, echoes: echoes && (() => echoes.cells()) }));
  const excludes = links.some((link) => link.type === "filter" && link.hasNotText !== undefined);
  // Echoes are placed on the live screen, and an earlier one may have scrolled since.
  const held: Claim["held"] = (before) => claimOf(new Reader(reading)).holds(before);
  return check(call, { ...claim, absence: absence || excludes, held }, wait);
}
