import type { Find, Rule } from "../find.js";

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24,}={0,2}/g;
const TEXT = /^[ -~\t\r\n]+$/;
const ESCAPE = /%([2-7][\da-f])/gi;
const ESCAPED_WORD = /(?<![\w%.~+-])[\w%.~+-]*%(?:3[AD]|22)[\w%.~+-]*/gi;

/** Text with the percent escapes of printable ASCII undone. */
export const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** Base64 or percent escapes of a text in which `rule` finds a secret, such as a kubeconfig's key. */
export function encodedRule(rule: Rule): Rule {
  function* inside(decoded: string, start: number, { length }: string): Iterable<Find> {
    const [inner] = rule(decoded);
    const reason = decoded.includes("PRIVATE KEY") ? "private-key" : inner?.reason;
    if (reason) yield { start, end: start + length, reason, kind: "secret" };
  }
  return function* (text) {
    for (const { index, 0: run } of text.matchAll(BASE64)) {
      if (!TEXT.test(atob(run.slice(0, 24)))) continue;
      yield* inside(Buffer.from(run, "base64").toString("latin1"), index, run);
    }
    if (!text.includes("%")) return;
    for (const { index, 0: word } of text.matchAll(ESCAPED_WORD)) {
      // Only the secret's own characters, or the address around it would be masked everywhere.
      const offsets = [...word.matchAll(/%[2-7][\da-f]|./gi)].map((unit) => index + unit.index);
      for (const find of rule(unescaped(word))) {
        yield {
          ...find,
          start: offsets[find.start] ?? index,
          end: offsets[find.end] ?? index + word.length,
        };
      }
    }
  };
}
