// A no-break space looks like a plain one, so a person who reads the screen cannot tell them apart.
import { expressionFor, type Pattern } from "./search.js";

/** The characters that show as one blank cell, for a class of a RegExp. */
export const SPACES = " \\u00a0\\u2000-\\u200a\\u202f\\u205f";
const ANY_SPACE = `[${SPACES}]`;
/** An escape or a class, which stays as it is, or else a space or a character with no width. */
const TOKEN = new RegExp(
  `\\\\.|\\[(?:\\\\.|[^\\]\\\\])*\\]|${ANY_SPACE}|[\\u200b\\u2060\\ufeff]`,
  "gs",
);

/**
 * The pattern, with each plain space in it matching a space of any kind. In doubt a check is red, so
 * with `absence` its other spaces do too, and its zero-width ones need not be there. A pattern of
 * nothing but such characters asks for just those.
 */
export function withAnySpace(pattern: Pattern, absence: boolean): Pattern {
  const { source, flags } = expressionFor(pattern);
  if (!/[^\s\u200b\u2060]/.test(source)) return pattern;
  const loose = source.replace(TOKEN, (token) => {
    if (token.length > 1 || !(absence || token === " ")) return token;
    return /[\u200b\u2060\ufeff]/.test(token) ? `(?:${token}?)` : ANY_SPACE;
  });
  return loose === source ? pattern : new RegExp(loose, flags);
}
