import { parseKey } from "../../emulator/index.js";
import { awaited, Code, code } from "../code.js";
import { fields, isList, isMap, list } from "../grammar.js";
import { count } from "../pointer.js";
import { someText } from "../values.js";
import { defineInput } from "../verb.js";

const MAX_KEYS = 100_000;
/** The same key this many times reads better with a count. */
const MANY = 4;

const key = someText.to((name) => parseKey(name) && name);
const keyList = list(key, "a key", "[Up, Enter]").nonEmpty("press needs at least one key");
const keys = key.to((name) => [name]).or(isList, keyList);

const repeated = fields("{ key: Up, count: 10 }", { key: keys, count }, ["key"]).to(
  ({ key, count = 1 }, yaml) =>
    key.length * count > MAX_KEYS
      ? yaml.fail(`that is more than ${MAX_KEYS} keys`)
      : Array.from({ length: count }, () => key).flat(),
);

const isRun = (names: readonly unknown[]): boolean =>
  names.length >= MANY && new Set(names).size === 1;

export const press = defineInput({
  help: "Presses keys by name, such as Down, Enter or Ctrl+c.",
  value: keys.or(isMap, repeated).to((keys) => ({ type: "press", keys })),
  code: ({ keys }) =>
    awaited(
      "session.press",
      isRun(keys) ? [new Code(`...Array(${keys.length}).fill(${code(keys[0])})`)] : keys,
    ),
  brief(written) {
    if (!Array.isArray(written)) return written;
    if (isRun(written)) return { key: written[0], count: written.length };
    return written.length === 1 ? written[0] : written;
  },
  call: {
    fields: { keys: keyList, count },
    words: "<keys...>",
    main: "keys",
    step: ({ keys, count }) => (count === undefined ? keys : { key: keys, count }),
  },
});
