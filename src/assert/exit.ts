import { constants } from "node:os";
import { wrongArgument } from "../model/index.js";
import { describeExit, describeModes, type Session, type WaitOptions } from "../session/index.js";
import { to } from "./claims.js";

/** What a program must put back before it exits. */
const RESTORED_MODES = [
  "cursorVisible",
  "alternateScreen",
  "mouse",
  "bracketedPaste",
  "kittyKeyboard",
  "modifyOtherKeys",
  "focusEvents",
] as const;

export async function expectCleanExit(
  session: Session,
  negated: boolean,
  options: WaitOptions,
): Promise<void> {
  const status = await session.untilExit(options);
  const modes = describeModes(session.emulator.modes);
  const left = RESTORED_MODES.flatMap((name) => modes[name] ?? []);
  const faults = [
    ...(status.code === 0 ? [] : [`it ${describeExit(status)}`]),
    ...(left.length === 0 ? [] : [`it left on: ${left.join(", ")}`]),
  ];
  if (faults.length > 0 === negated) return;
  const expected = `the program ${to(negated)} exit cleanly`;
  throw session.failure({ expected }, `, but ${faults.join(", and ") || "it did"}`);
}

export function checkEnding(ending: unknown): void {
  const isCode =
    typeof ending === "number" && Number.isInteger(ending) && ending >= 0 && ending <= 255;
  if (isCode || (typeof ending === "string" && Object.hasOwn(constants.signals, ending))) return;
  const wanted = 'an exit code from 0 to 255 or a signal such as "SIGINT"';
  throw wrongArgument("The argument of toExitWith", wanted, ending);
}

export async function expectExit(
  session: Session,
  ending: number | NodeJS.Signals,
  negated: boolean,
  options: WaitOptions,
): Promise<void> {
  const status = await session.untilExit(options);
  // By number, since a signal may have two names.
  const holds =
    typeof ending === "number"
      ? !status.signal && status.code === ending
      : constants.signals[status.signal as NodeJS.Signals] === constants.signals[ending];
  if (holds !== negated) return;
  const how = typeof ending === "number" ? `exit with code ${ending}` : `be ended by ${ending}`;
  const expected = `the program ${to(negated)} ${how}`;
  throw session.failure({ expected }, `, but it ${describeExit(status)}`);
}
