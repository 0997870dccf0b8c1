import type { Find } from "./find.js";

const HEADER = /cookie["']?: [^\n]+/gi;
// Short values are settings, which would then be masked wherever they show.
const VALUE = /(?<==)(?<!(?:domain|path)=)[\w%.+/:|~-]{16,}[\w%.+/:|~=-]*/gi;

/** The long values in a `Cookie` or `Set-Cookie` header. */
export function* findCookies(text: string): Iterable<Find> {
  for (const header of text.matchAll(HEADER)) {
    for (const { index, 0: value } of header[0].matchAll(VALUE)) {
      const start = header.index + index;
      yield { start, end: start + value.length, reason: "cookie", kind: "secret" };
    }
  }
}
