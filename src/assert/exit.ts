import { constants } from "node:os";
import { adviceFor, describeLeftovers } from "../checks/index.js";
import { wrongArgument } from "../model/index.js";
import { describeExit, type Session, type WaitOptions } from "../session/index.js";
import { to } from "./claims.js";

export async function expectCleanExit(
  session: Session,
  negated: boolean,
  options: WaitOptions,
): Promise<void> {
  const status = await session.untilExit(options);
  const left = await session.takeLeftovers();
  const faults = [
    ...(status.signal || status.code !== 0 ? [`it ${describeExit(status)}`] : []),
    ...(left.length === 0 ? [] : [`it ${describeLeftovers(left)}`]),
  ];
  if (faults.length > 0 === negated) return;
  const expected = `the program ${to(negated)} exit cleanly`;
  const found = (): string => (left.length === 0 ? "" : adviceFor(left));
  throw session.failure({ expected, found }, `, but ${faults.join(", and ") || "it did"}`);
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
  // By number, since a signal may have two names. Only reading the signal allows for a crash, so
  // `not.toExitWith(0)` does not.
  const holds =
    typeof ending === "number"
      ? status.code === ending
      : constants.signals[status.signal as NodeJS.Signals] === constants.signals[ending];
  if (holds !== negated) return;
  const how = typeof ending === "number" ? `exit with code ${ending}` : `be ended by ${ending}`;
  const expected = `the program ${to(negated)} ${how}`;
  throw session.failure({ expected }, `, but it ${describeExit(status)}`);
}
