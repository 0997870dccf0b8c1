import type { Find } from "../find.js";
import { readValue, whole } from "./read-value.js";
import { findOf, isSecretValue } from "./values.js";

const STORES =
  /\b(?:secrets? (?:set|create|add|put)|create secret|kv (?:put|patch))( (?:[^\n|;]|(?<=\\\r?)\n){1,2000})/dg;
const ENTRY = /(?<=\s|--from-literal=)(["']?)\w[\w.-]{0,80}=/g;

/** Every `name=value` that a command puts in a store of secrets, whatever the name. */
export function* findStoredSecrets(text: string): Iterable<Find> {
  for (const { 1: rest = "", indices } of text.matchAll(STORES)) {
    const from = indices?.[1]?.[0] ?? 0;
    for (const { index, 0: name, 1: quote } of rest.matchAll(ENTRY)) {
      const entry = readValue(text, from + index + (quote ? 0 : name.length));
      if (!entry || /^(?:user(?:name)?|host|port|ttl)=$/i.test(name)) continue;
      const skipped = quote ? name.length - 1 : 0;
      const value = whole(text, entry).slice(skipped);
      if (value.length >= 6 && isSecretValue("password", "literal", value))
        yield findOf(entry.start + skipped, value);
    }
  }
}
