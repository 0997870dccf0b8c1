import {
  checkBoolean,
  checkOptional,
  checkOptionNames,
  cropGrid,
  currentGrid,
  isRecord,
  type Screen,
} from "../../model/index.js";
import { secretsOf } from "../../secrets/index.js";
import {
  deadlineOf,
  randomPathOn,
  type Session,
  SessionError,
  type WaitError,
  type WaitOptions,
} from "../../session/index.js";
import { isTraced } from "../../trace/index.js";
import type { Claim } from "../claims.js";
import { findings, onlyMatch } from "../locator-claims.js";
import {
  type Call,
  check,
  conditionFor,
  type Outcome,
  onScreen,
  onSession,
  type Verdict,
} from "../outcome.js";
import { Reader } from "../reader.js";
import type { MatchScreenOptions } from "../types.js";
import { formatScreen } from "./format.js";
import { checkMask, placeMasks } from "./mask.js";
import { describeMismatch, describeSides } from "./mismatch.js";
import type { StoredScreen } from "./stored-screen.js";

/** With `-u` a changed screen never comes to match, and the whole deadline would be wasted on it. */
const UPDATE_TIMEOUT = 500;

/** A stored screen holds echoes and hidden text too, but `0 failed` is still not in `10 failed`. */
const EVERY_CELL = new Reader({ absence: true });

/** The subject as it would be stored, or `undefined` while a locator has not exactly one match. */
type Read = (screen?: Screen) => string | undefined;

function compare(stored: StoredScreen, actual: string, screen: Screen): Verdict {
  const secrets = secretsOf(screen);
  const { ok, name, expected: asStored } = stored.match(actual);
  if (ok) secrets.noteStored(name, actual);
  const expected = secrets.maskData(asStored);
  if (ok && expected !== undefined && asStored !== actual) stored.replacing?.({ actual, expected });
  if (ok || expected === undefined) {
    const missing = `Snapshot \`${name}\` is missing, and ${stored.whenMissing}`;
    return { ok, message: () => `${missing}\n\n${actual}` };
  }
  const compared = { actual, expected };
  const message = (): string => {
    const restIsIn = isTraced(screen) ? "the trace" : undefined;
    const changes = describeMismatch(actual, expected, { restIsIn });
    const sides = stored.showsDiff ? "" : `\n${describeSides(actual, expected)}`;
    return `The screen does not match snapshot \`${name}\`\n${changes}\n${sides}`;
  };
  return { ok, message, compared, diff: stored.showsDiff ? compared : undefined };
}

function beingThere({ locator }: Call, read: Read): Claim {
  return {
    ...(locator ? findings(locator, EVERY_CELL) : { found: () => "" }),
    expected: () => `${locator} to have one match, to compare with the stored screen`,
    holds: () => read() !== undefined,
  };
}

async function matchSession(
  call: Call,
  session: Session,
  stored: StoredScreen,
  read: Read,
  wait: WaitOptions,
): Promise<void> {
  const { live, screen } = session;
  const deadline = deadlineOf(wait, session.deadline);
  const wanted = stored.peek();
  const updating = stored.mode === "update";
  const there = conditionFor(call, beingThere(call, read));
  let text: string | undefined;
  if (wanted !== undefined) {
    const holds = (): boolean => {
      text = read();
      return text === wanted || live.exit !== null;
    };
    const found = (): string => {
      const actual = read();
      return actual === undefined
        ? (there.found?.() ?? "")
        : describeMismatch(actual, session.secrets.mask(wanted));
    };
    const options = { ...wait, deadline: updating ? Math.min(deadline, UPDATE_TIMEOUT) : deadline };
    const heldOn = (before: Screen): boolean => read(before) === wanted;
    const condition = { expected: "the stored screen", holds, heldOn, found };
    await session.verify(condition, options).catch((error) => {
      if ((error as WaitError).reason !== "timeout") throw error;
    });
  }
  // An update is as sure as a first store, or a screen that was stored too soon would stay.
  if (wanted === undefined || updating) {
    // A program that is still starting looks settled, and a blank screen would match for ever after.
    const holds = (): boolean => live.writes > 0 || screen.text.trim() !== "";
    await session.until({ expected: "a screen to store", holds }, wait);
    await session.until(there, wait);
    await session.finishPainting();
    text = read();
  }
  if (text === undefined) {
    const ending = live.exit
      ? ", but the program has exited"
      : `, and timed out after ${deadline} ms`;
    throw session.failure(there, ending);
  }
  const { ok, message, diff, compared } = compare(stored, text, session.screen);
  if (!ok) throw Object.assign(new SessionError(message(), { compared }), diff);
}

export function matchScreen(call: Call, options: MatchScreenOptions): Outcome {
  if (call.negated) throw new Error('toMatchScreen() cannot be used with "not"');
  if (!isRecord(options as unknown)) {
    throw new TypeError("toMatchScreen takes options, such as { name, mask, styles }");
  }
  checkOptionNames("toMatchScreen", options, ["mask", "styles", "name", "deadline", "signal"]);
  const { mask = [], styles = true, name, ...wait } = options;
  const masks = [mask].flat();
  for (const one of masks) checkMask(one);
  checkBoolean("styles", styles);
  checkOptional("A snapshot's name", name, "string");
  deadlineOf(wait, 0);
  const { session, screen, locator } = call;
  const secrets = secretsOf(screen);
  const randomPath = randomPathOn(screen);
  const hidden = randomPath ? [...masks, randomPath] : masks;
  const read: Read = (from = screen) => {
    const grid = currentGrid(from);
    const place = locator && onlyMatch(from, locator, EVERY_CELL);
    if (locator && !place) return undefined;
    const placed = placeMasks(grid, hidden, secrets.spans(grid), place?.bounds);
    const shown = secrets.links(grid);
    const text = formatScreen(place ? cropGrid(shown, place) : shown, placed, styles);
    // What the masks leave of it is in the addresses of links.
    return randomPath ? text.replaceAll(new RegExp(randomPath, "g"), "░") : text;
  };
  const stored = call.storedScreen(name);
  if (session)
    return onSession(call, session, () => matchSession(call, session, stored, read, wait));
  const text = read();
  return text === undefined
    ? check(call, beingThere(call, read))
    : onScreen(call, compare(stored, text, screen));
}
