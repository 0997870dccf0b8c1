// The arguments of a tool, as a call. Some models fill in every field, with "", false or {} for none.
import { resolve } from "node:path";
import { fieldsOf, unlessThrown } from "../files/unless.js";
import { isRecord, quote } from "../model/index.js";
import { CallError, parseCall, type Request } from "../remote/calls.js";
import { CALL_FORMS } from "../steps/calls.js";
import { readData } from "../steps/data.js";
import { EXPECTATIONS } from "../steps/expectations/index.js";
import type { Fields } from "../steps/verb.js";
import { secretValue, variable } from "../steps/verbs/secret.js";
import { INPUT_FORMS, TOOLS, type ToolName } from "./tools.js";

const TRANSCRIPT_LINES = 200;

const CHOOSERS = Object.values(EXPECTATIONS).flatMap(({ chosenBy, looksIn }) =>
  looksIn ? [] : chosenBy,
);

const isEmpty = (value: unknown): boolean =>
  typeof value === "object" ? Object.values(value ?? {}).every(isEmpty) : !value && value !== 0;

function withoutEmpty(given: Fields): Fields {
  const filled = Object.entries(given).filter(([, value]) => !isEmpty(value));
  return Object.fromEntries(
    filled.map(([key, value]) => [key, isRecord(value) ? withoutEmpty(value) : value]),
  );
}

/** In a check, `equals: ""` or `alternateScreen: false` may be meant. It is, where the check can take it. */
function checkOf(name: string, given: Fields): Request {
  const filled = { ...withoutEmpty(given), verb: "wait", name };
  const rules = CALL_FORMS.expect?.fields ?? {};
  const possible = Object.entries(given).filter(([key, value]) => {
    const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
    const isValid = () => rule && value !== null && [readData(rule, value, key)];
    return CHOOSERS.includes(key) && isEmpty(value) && unlessThrown(isValid);
  });
  const meant = possible
    .map(([key, value]): Request => ({ ...filled, [key]: value }))
    .filter((request) => unlessThrown(() => parseCall(request)));
  return meant.length === 1 ? (meant[0] as Request) : filled;
}

function inputOf(name: string, given: Fields): Request {
  const [[verb, value] = [], another] = Object.entries(given);
  if (verb === "secret" && !another) {
    const named = readData(variable, value, verb);
    return { verb: "type", name, text: secretValue(named), variable: named };
  }
  const form = verb && Object.hasOwn(INPUT_FORMS, verb) ? INPUT_FORMS[verb] : undefined;
  if (!verb || !form || another)
    throw new CallError(`give one of ${Object.keys(INPUT_FORMS).join(", ")} and secret`);
  if (isRecord(value)) return { ...value, verb, name };
  const [first = ""] = form.words.match(/\w+/) ?? [];
  return { ...(first && { [first]: value }), verb, name };
}

export function requestOf(tool: ToolName, args: unknown): Request {
  const { name: _, ...all } = fieldsOf(args);
  const { name: named = "default", ...given } = withoutEmpty(fieldsOf(args));
  const name = String(named);
  const path = (value: unknown): string | undefined =>
    value === undefined ? value : resolve(String(value));
  for (const key of TOOLS[tool].schema.required ?? [])
    if (!(key in given)) throw new CallError(`${tool} needs ${quote(key)}`);
  switch (tool) {
    case "open":
      return {
        ...{ command: [], ...given, verb: tool, name },
        // Here an empty value says something: a variable is set to it, or redaction is off.
        ...{ env: all.env || undefined, redact: all.redact ?? undefined },
        ...{ cwd: path(given.cwd ?? "."), workspace: path(given.workspace) },
        inherited: { ...process.env },
      };
    case "input":
      return inputOf(name, given);
    case "wait":
      return checkOf(name, all);
    case "show": {
      if (given.as === "sessions") return { verb: "list", name };
      const as = given.as === "png" ? "snapshot" : given.as;
      return { ...given, verb: tool, name, as, lines: TRANSCRIPT_LINES };
    }
    case "save":
      return { ...given, verb: tool, name, path: path(given.path) };
    default:
      return { ...given, verb: tool, name };
  }
}
