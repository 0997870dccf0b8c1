// Text that a person cannot tell apart on a screen: kinds of spaces, and two spellings of an accent.
import { escapeRegExp } from "./escape.js";
import { expressionFor, type Pattern } from "./search.js";

/** The characters that show as one blank cell, for a class of a RegExp. */
export const SPACES = " \\u00a0\\u2000-\\u200a\\u202f\\u205f";
const ANY_SPACE = `[${SPACES}]`;
const NO_WIDTH = "[\\u200b\\u2060\\ufeff]";
const EMOJI_FORM = "\ufe0f";
/** A group's name, an escape or a class. */
const SYNTAX = String.raw`(?:\(\?|\\k)<[^=!>][^>]*>|\\.|\[(?:\\.|[^\]\\])*\]`;
const TABS = new RegExp(String.raw`((?:\t|\\t| (?= *(?:\t|\\t)))+ *)|${SYNTAX}`, "gsu");
const TOKEN = new RegExp(
  String.raw`(${SYNTAX})|(${ANY_SPACE})|(${NO_WIDTH})|[a-zA-Z]\p{M}+|[^\0-\x7f]\p{M}*`,
  "gsu",
);

const isBlank = (source: string): boolean => !/[^\s\u200b\u2060]/.test(source);

/**
 * The pattern, with a plain space in it matching a space of any kind, and an accent either spelling.
 * In doubt a check is red, so with `absence` its other spaces do too, its zero-width ones need not be
 * there, and a symbol matches its emoji. A pattern of nothing but spaces asks for just those.
 */
export function withLookalikes(pattern: Pattern, absence: boolean): Pattern {
  const { source, flags } = expressionFor(pattern);
  if (isBlank(source)) return pattern;
  const loose = source.replace(TOKEN, (token, syntax, space, noWidth) => {
    if (syntax) return token;
    if (space) return absence || token === " " ? ANY_SPACE : token;
    if (noWidth) return absence ? `(?:${token}?)` : token;
    if (absence && /^\p{Extended_Pictographic}\ufe0f?$/u.test(token))
      return `(?:${token.replace(EMOJI_FORM, "")}${EMOJI_FORM}?)`;
    const forms = new Set([token, token.normalize("NFC"), token.normalize("NFD")]);
    return forms.size > 1 ? `(?:${Array.from(forms, escapeRegExp).join("|")})` : token;
  });
  return loose === source ? pattern : new RegExp(loose, flags);
}

/** No cell holds a tab, so in text that a terminal has laid out, one matches the blanks that it left. */
export function withTabsAsBlanks(pattern: Pattern): Pattern {
  const { source, flags } = expressionFor(pattern);
  if (isBlank(source)) return pattern;
  const loose = source.replace(TABS, (token, tabs) => (tabs ? "(?: +(?! )|$)" : token));
  return loose === source ? pattern : new RegExp(loose, flags);
}

/** The pattern as it is looked for on a screen. */
export const asShown = (pattern: Pattern, absence: boolean): Pattern =>
  withLookalikes(withTabsAsBlanks(pattern), absence);
