import { dirname, resolve } from "node:path";
import type { YamlValue } from "../files/yaml-value.js";
import { Rule, type Rules } from "../steps/grammar.js";

const VARIABLE = /\$(\$\{)|\$\{([A-Za-z_]\w*)(?::-?([^}]*))?\}/g;

function expand(text: string, yaml: YamlValue): string {
  return text.replace(VARIABLE, (_, escaped?: string, name = "", preset?: string) => {
    if (escaped) return escaped;
    if (name === "SPEC_DIR") return resolve(dirname(yaml.position.file));
    const found = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    const advice = `Set it, give a default as in \${${name}:default}, or write $\${${name}} to pass it on`;
    return (found || (preset ?? found)) ?? yaml.fail(`${name} is not set. ${advice}`);
  });
}

/** The same rules, with `${NAME}` replaced in their values once the YAML has been parsed. */
export function withVariables<R extends Rules>(rules: R): R {
  const entries = Object.entries(rules).map(([name, { schema, read }]) => {
    const either = {
      description: schema.description,
      anyOf: [schema, { type: "string", pattern: "\\$\\{" }],
    };
    return [name, new Rule(either, (yaml) => read(yaml.rewritten(expand))).named(`${name}Option`)];
  });
  return Object.fromEntries(entries);
}
