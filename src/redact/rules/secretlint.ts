import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Find, Rule } from "../find.js";
import { endOfToken } from "./tokens.js";

const LEFT_OUT = [
  // It would let text on a screen switch the other rules off.
  "filter-comments",
  // It reads files.
  "gcp",
  // These report the names, hosts and headers around a secret too. Our rules find the value alone.
  "aws",
  "basicauth",
  "database-connection-string",
  "privatekey",
];

/**
 * secretlint's recommended rules, called directly: its runner is asynchronous and keeps a
 * profiler entry for every text, which a recording has thousands of.
 */
export async function loadSecretlintRule(): Promise<Rule> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  let text = "";
  let finds: Find[] = [];
  const scanners = rules.flatMap((rule) => {
    const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
    if (LEFT_OUT.includes(name)) return [];
    const report = ({ range: [from, end] }: { range: readonly [number, number] }): void => {
      // Of a webhook's URL, only the last part is secret.
      const start = text.startsWith("http", from) ? text.lastIndexOf("/", end - 2) + 1 : from;
      finds.push({
        start,
        end: Math.max(end, endOfToken(text, end - 1)),
        reason: `${name}-token`,
        kind: "token",
      });
    };
    const context = { sharedOptions: {}, createTranslator: () => () => ({}), report };
    return [rule.create(context as unknown as SecretLintRuleContext, {})];
  });
  return (content) => {
    [text, finds] = [content, []];
    const source = { content, contentType: "text", ext: "" } as SecretLintSourceCode;
    for (const scanner of scanners) scanner.file?.(source);
    return finds;
  };
}
