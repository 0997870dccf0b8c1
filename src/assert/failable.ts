import { isRegExp, quote } from "../model/index.js";

/** Refuses an expression that matches the empty text with no anchor or lookaround, and so any text. */
export function failable<Sought>(pattern: Sought): Sought {
  if (!isRegExp(pattern) || /[$^]|\\B|\(\?<?[=!]/.test(pattern.source)) return pattern;
  if ("".search(pattern) < 0) return pattern;
  throw new TypeError(
    `${quote(pattern)} matches any text, even none. Look for a "*" or a stray "|"`,
  );
}
