import type { Find } from "../find.js";
import { isCommitAfter } from "./hashes.js";
import { looksRandom } from "./randomness.js";
import { leadOf, trailOf } from "./read-value.js";
import { findOf, isSecretValue } from "./values.js";

const AUTHORIZATION =
  /authorization\\?["']?\]?(?: ?(?:=>|[:=,]) {0,20}| (?="))\[?\\?["'`]?(?:([A-Za-z][\w-]{1,24}) +)?(?=(\S[^\n]{0,2000}))|\b(Bearer|Basic) (?=([\w.~+/=|:-]{16}[^\n]{0,2000}))/dgi;
const CREDENTIAL = /[^\s"'`\\,;)\]}]*/y;
const PARAMETER = /([\w-]+)=\\?"?([^\s"',\\]+)/dg;
const KNOWN_SCHEME = /^(?:basic|bearer|token|api-?key)$/i;

/** The credentials in an `Authorization` header of any scheme, or after `Bearer` anywhere. */
export function* findAuthorizations(text: string): Iterable<Find> {
  for (const match of text.matchAll(AUTHORIZATION)) {
    const start = (match.indices?.[2] ?? match.indices?.[4])?.[0] ?? 0;
    const rest = match[2] ?? match[4] ?? "";
    if (/^[A-Za-z_]{2,24}=[^\s="']|^\w+=\\?"\w/.test(rest)) {
      for (const { 1: name = "", 2: value = "", indices } of rest.matchAll(PARAMETER)) {
        if (/sig|response|token|key|mac|cred/i.test(name) && looksRandom(value, 8)) {
          yield findOf(start + (indices?.[2]?.[0] ?? 0), value, "authorization");
        }
      }
      continue;
    }
    CREDENTIAL.lastIndex = start;
    const value = CREDENTIAL.exec(text)?.[0] ?? "";
    const lead = leadOf(text, start - 1);
    if (
      /^[A-Z][a-z]+ [\w ]+$/.test(lead) &&
      isCommitAfter(lead, value, trailOf(text, start + value.length))
    )
      continue;
    const firm = KNOWN_SCHEME.test(match[1] ?? "") && value.length >= 8;
    if (isSecretValue("token", firm ? "literal" : match[3] ? "loose" : "likely", value)) {
      yield findOf(start, value, "authorization");
    }
  }
}

const COOKIES =
  /(?:cookies?["']?(?:: |=| ?= ?["'])|(?:--cookie|curl [^\n]{0,200}? -b) )[^\n]+|\t(?:TRUE|FALSE)\t\d+\t[^\n]+/gi;
// Short values are settings, which would then be masked wherever they show.
const COOKIE_VALUE = /(?<=="?|\t)(?<!(?:domain|path)=)[\w%.+/:|~-]{16,}[\w%.+/:|~=-]*/gi;

/** The long values in a `Cookie` or `Set-Cookie` header, or in a cookie jar. */
export function* findCookies(text: string): Iterable<Find> {
  for (const header of text.matchAll(COOKIES)) {
    for (const { index, 0: value } of header[0].matchAll(COOKIE_VALUE)) {
      if (isSecretValue("token", "likely", value))
        yield findOf(header.index + index, value, "cookie");
    }
  }
}
