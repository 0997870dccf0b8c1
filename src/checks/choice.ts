import { checkOptionNames, isRecord, wrongArgument } from "../model/index.js";
import type { Check, Setting } from "./check.js";
import { CHECK_NAMES, CHECKS, type CheckName } from "./registry.js";

type SettingsOf<Name extends CheckName> =
  (typeof CHECKS)[Name] extends Check<infer SettingName>
    ? [SettingName] extends [never]
      ? never
      : Partial<Record<SettingName, number>>
    : never;

/** Every check, or the defaults with some turned on or off. Settings turn a check on. */
export type ChecksOption = "all" | { [Name in CheckName]?: boolean | SettingsOf<Name> };

export interface ChosenCheck {
  name: CheckName;
  check: Check<string>;
  settings: Record<string, number>;
}

function readSetting(place: string, setting: Setting, value: unknown = setting.default): number {
  if (typeof value === "number" && value >= setting.min && value <= setting.max) return value;
  throw wrongArgument(place, `a number from ${setting.min} to ${setting.max}`, value);
}

function readSettings(name: CheckName, check: Check<string>, given: unknown) {
  const place = `checks.${name}`;
  const values = given === true ? {} : given;
  if (given !== true && !(check.settings && isRecord(given)))
    throw wrongArgument(place, `true or false${check.settings ? ", or its settings" : ""}`, given);
  const settings = Object.entries(check.settings ?? {});
  checkOptionNames(place, values as object, Object.keys(check.settings ?? {}));
  return Object.fromEntries(
    settings.map(([key, setting]) => [
      key,
      readSetting(`${place}.${key}`, setting, Reflect.get(values as object, key)),
    ]),
  );
}

/** The checks that are on. It throws for an option that is wrong. */
export function chooseChecks(option: ChecksOption = {}): ChosenCheck[] {
  if (option !== "all") {
    if (!isRecord(option))
      throw wrongArgument("checks", '"all" or an object such as { crash: false }', option);
    checkOptionNames("checks", option, CHECK_NAMES);
  }
  return CHECK_NAMES.flatMap((name) => {
    const check: Check<string> = CHECKS[name];
    const given = option === "all" ? true : option[name];
    const choice = given === undefined ? check.onByDefault : given;
    return choice === false ? [] : { name, check, settings: readSettings(name, check, choice) };
  });
}
