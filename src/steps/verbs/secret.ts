import { awaited, variableCode } from "../code.js";
import { word } from "../grammar.js";
import { defineVerb } from "../verb.js";

const VARIABLE = /^[A-Za-z_]\w*$/;

// The value is left out of the error, since it may be the secret itself.
export const variable = word.to(
  (name, yaml) =>
    VARIABLE.test(name)
      ? name
      : yaml.fail("secret takes the name of a variable, as in secret: PASSWORD"),
  { pattern: VARIABLE.source },
);

export function secretValue(name: string): string {
  const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
  if (value) return value;
  throw new Error(`the variable ${name} is ${value === undefined ? "not set" : "empty"}`);
}

// It has no call of its own: only the caller knows the value, and sends it with `type`.
export const secret = defineVerb({
  help: "Types the value of this environment variable, which is never shown or stored.",
  value: variable.to((variable) => ({ variable })),
  run: ({ variable }, { send }) =>
    send({ type: "type", text: secretValue(variable), secret: true }),
  code: ({ variable }) => awaited("session.type", [variableCode(variable)], { secret: true }),
});
