import type { Find } from "../find.js";
import { isHex } from "./randomness.js";
import { matchAt } from "./read-value.js";
import { isRandomWord } from "./stray-words.js";
import { findOf, isSecretValue } from "./values.js";

/** Functions and types that take a password or a key, in any language. */
const CALL =
  /(?:auth(?:enticate|entication)?|log_?[io]n|sign_?in|connect(?:ion)?|cred(?:ential)?s?|password|mysqli|\bPDO|bind(?:_s)?|\bFTP|WiFi\.begin|pw_set|Sequelize|\bsign|\bverify|hmac|crypt|client|\bapi|\binit)(?:\(|(?: ?[=:] ?| )[([])/gi;
const ARGUMENT = /\s{0,40}(?:"([^"\n]{0,200})"|'([^'\n]{0,200})'|[\w$.]{1,60})\s{0,40}(,)?/dy;
const MOST_ARGUMENTS = 6;
/** The name of a host, a database or a character set can have digits too. */
const ADDRESS =
  /^[a-z\d-]+(?:[._][a-z\d-]+)+(?::\d+)?$|^[a-z]+(?:-[a-z]+)*[-_]?\d{1,2}$|^[a-z]+:\w+=|\s/;

/** Passwords that only their place among a call's arguments tells. */
export function* findCallPasswords(text: string): Iterable<Find> {
  for (const { index, 0: callee } of text.matchAll(CALL)) {
    let at = index + callee.length;
    for (let position = 0; position < MOST_ARGUMENTS; position++) {
      const argument = matchAt(ARGUMENT, text, at);
      if (!argument) break;
      const value = argument[1] ?? argument[2] ?? "";
      const [start = 0] = argument.indices?.[1] ?? argument.indices?.[2] ?? [];
      const followsUser =
        position === 1 && !argument[3] && /^(?:auth|log|sign_?in|cred|pw)/i.test(callee);
      const isSecret = followsUser
        ? value.length >= 6 && isSecretValue("password", "literal", value)
        : position > 0 && !ADDRESS.test(value) && isSecretValue("password", "loose", value);
      if (isSecret || (/^[\w-]+$/.test(value) && !isHex(value) && isRandomWord(value)))
        yield findOf(start, value, "password");
      // A variable holds it, so the rest are other things.
      if (!argument[3] || (!value && /pass|pw|secret/i.test(argument[0]))) break;
      at += argument[0].length;
    }
  }
}
