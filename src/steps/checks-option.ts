import { CHECKS, type Check, type ChecksOption, type Setting } from "../checks/index.js";
import { fields, flag, isMap, oneOf, Rule } from "./grammar.js";

const setting = ({ description, min, max, default: usual }: Setting): Rule<number> =>
  new Rule({ type: "number", minimum: min, maximum: max }, (yaml) => {
    const { scalar } = yaml;
    if (typeof scalar === "number" && scalar >= min && scalar <= max) return scalar;
    return yaml.wrongType(`a number from ${min} to ${max}`);
  }).about(description, { default: usual });

function choice({ failsWhen, onByDefault, settings }: Check<string>): Rule<unknown> {
  const rules = Object.entries(settings ?? {}).map(([name, one]) => [name, setting(one)] as const);
  const example = `{ ${rules.map(([name, { schema }]) => `${name}: ${schema.default}`).join(", ")} }`;
  const rule = settings ? flag.or(isMap, fields(example, Object.fromEntries(rules))) : flag;
  return rule.about(`Fails when ${failsWhen}.`, { default: onByDefault });
}

const choices = Object.entries(CHECKS).map(([name, check]) => [name, choice(check)]);

// With no `type`, so that a flag's text which holds a map is not taken for this word.
const all = new Rule({ enum: ["all"] }, oneOf("value", ["all"]).read);

export const checks = all
  .or(isMap, fields("{ crash: false }", Object.fromEntries(choices)))
  .to((given) => given as ChecksOption)
  .named("checks")
  .about("Which checks judge the program at the end: all, or some turned on or off.");
