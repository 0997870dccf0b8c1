import type { Find, Rule } from "../find.js";

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24,}={0,2}/g;
const TEXT = /^[ -~\t\r\n]+$/;

/** Base64 of a text in which `rule` finds a secret, such as a kubeconfig's private key. */
export function encodedRule(rule: Rule): Rule {
  return function* (text): Iterable<Find> {
    for (const { index, 0: run } of text.matchAll(BASE64)) {
      if (!TEXT.test(atob(run.slice(0, 24)))) continue;
      const decoded = Buffer.from(run, "base64").toString("latin1");
      const [inner] = rule(decoded);
      const reason = decoded.includes("PRIVATE KEY") ? "private-key" : inner?.reason;
      if (reason) yield { start: index, end: index + run.length, reason, kind: "secret" };
    }
  };
}
