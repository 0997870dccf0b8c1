import { defined } from "../../files/unless.js";
import { quote } from "../../model/index.js";
import type { Expectation, Terms } from "../expectation.js";
import { EXPECTATIONS } from "../expectations/index.js";
import { fields, flag, isMap, type Rules } from "../grammar.js";
import { descriptionOf } from "../schema.js";
import { someText, timeout } from "../values.js";
import { defineVerb, type Fields, textAlone } from "../verb.js";

type Name = keyof typeof EXPECTATIONS;
type Claim = ReturnType<(typeof EXPECTATIONS)[Name]["read"]>;

export interface Check extends Terms {
  expectation: Name;
  claim: Claim;
}

const ALL = EXPECTATIONS as Record<Name, Expectation<Rules, Claim>>;
const NAMES = Object.keys(ALL) as Name[];
const KEYS: Rules = Object.assign({}, ...NAMES.map((name) => ALL[name].keys));

/** The expectation that these keys choose, once every one of them is known to belong to it. */
function expectationOf(keys: string[]): Name {
  const chooser = (name: Name) => keys.find((key) => ALL[name].chosenBy.includes(key));
  const stray = (name: Name) => keys.find((key) => !(key in ALL[name].keys));
  const chosen = NAMES.filter(chooser);
  const name = chosen.find((one) => !stray(one)) ?? chosen[0] ?? "visible";
  const [key, other] = [chooser(name), stray(name)];
  if (!other) return name;
  if (key) throw new Error(`${other} cannot go with ${key}. Give each check an expect of its own`);
  const owner = NAMES.find((one) => other in ALL[one].keys);
  const advice = other === "contains" ? ". For the screen, use text" : "";
  throw new Error(`${other} needs ${owner?.endsWith("s") ? owner : `a ${owner}`}${advice}`);
}

export function checkOf(given: Fields, negated: boolean, timeout?: number): Check {
  const expectation = expectationOf(Object.keys(given));
  return { expectation, claim: ALL[expectation].read(given), negated, timeout };
}

/** A negated check of text that was meant as a regular expression would always pass. */
const unwanted = someText.to((text, yaml): Fields => {
  if (!/^\/.*[\\*+?|[\]()^$].*\/[a-z]*$|^\/[^/]+\/i?$/.test(text)) return { text };
  return yaml.fail(`${quote(text)} would be taken as it is. Write { regex: … } or { text: … }`);
});

const full = fields("{ text: Ready }", {
  ...KEYS,
  not: unwanted
    .or(isMap, fields("{ text: Error }", KEYS))
    .about("Text, or any check, that must not hold."),
  timeout,
}).to(({ not, timeout, ...given }, yaml) => {
  // Beside `not`, only a container has one reading: `{ text: A, not: B }` would have two.
  const beside =
    not &&
    Object.keys(given).find(
      (key) => key in not || !["pane", "region", "focused", "echo"].includes(key),
    );
  if (beside)
    yaml.fail(`${beside} cannot go beside not. Put it inside, or in an expect of its own`);
  const check = checkOf({ ...given, ...not }, !!not, timeout);
  return not && check.claim.is === "screen" ? yaml.fail("screen cannot be used with not") : check;
});

/** In a call these are switches, which send its text or regex to be looked for elsewhere. */
const SWITCHES = NAMES.flatMap((name) => (ALL[name].looksIn ? ALL[name].chosenBy : []));
const switchFor = (key: string) => flag.about(descriptionOf(KEYS[key]?.schema ?? {}) ?? "");

function stepOf({ not, timeout, ...given }: Fields): Fields {
  for (const [key, on] of [["not", not], ...SWITCHES.map((key) => [key, given[key]])]) {
    if (on !== undefined && typeof on !== "boolean")
      throw new Error(`${key} must be true or false. Give what to look for as text or regex`);
  }
  const places = SWITCHES.filter((key) => given[key]);
  for (const key of SWITCHES) delete given[key];
  const { text, regex, flags, equals, ...rest } = given;
  if (places.length > 0 && [text, regex, equals].filter((one) => one !== undefined).length !== 1)
    throw new Error(`${places[0]} takes either text or a regex`);
  const sought = places.map((key) => [key, text ?? defined({ regex, flags, equals })]);
  const claim = places.length > 0 ? { ...Object.fromEntries(sought), ...rest } : given;
  return { ...(not ? { not: claim } : claim), timeout };
}

// A call has no file beside which to keep a golden.
const { mask: _mask, styles: _styles, ...CALLABLE } = KEYS;

export const expect = defineVerb({
  help: "Waits until this holds, and fails if it does not.",
  value: someText
    .to((text) => checkOf({ text }, false))
    .or(isMap, full)
    .named("expect"),
  needs: ({ expectation, claim }, options) => ALL[expectation].needs?.(claim, options),
  async run(check, context) {
    await ALL[check.expectation].run(check.claim, check, context);
    context.waits.afterCheck();
  },
  code: (check) => ALL[check.expectation].code(check.claim, check),
  brief: textAlone,
  call: {
    fields: {
      ...CALLABLE,
      ...Object.fromEntries(SWITCHES.map((key) => [key, switchFor(key)])),
      not: flag.about("It must not hold."),
      timeout,
    },
    words: "[text]",
    step: stepOf,
  },
});
