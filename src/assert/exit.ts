import { describeExit, describeModes, type Session, type WaitOptions } from "../session/index.js";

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
  const expected = `the program ${negated ? "not to" : "to"} exit cleanly`;
  throw session.failure({ expected }, `, but ${faults.join(", and ") || "it did"}`);
}
