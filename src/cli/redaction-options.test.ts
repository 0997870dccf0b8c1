import { expect, test } from "vitest";
import { redactionOptions } from "./redaction-options.js";

test.each([
  ["/acme/i", "leave out the slashes"],
  ["acme-[[:digit:]]+", "no POSIX classes"],
  [String.raw`\Aacme`, "none of the escapes"],
  [String.raw`id=\Kacme\z`, "none of the escapes"],
])("%s is refused without being quoted, as it would match nothing", (source, cause) => {
  const read = () => redactionOptions({ pattern: ["fine", source] });
  expect(read).toThrow(new RegExp(`^--pattern number 2 is (?!.*acme).*${cause}`));
});

test.each([
  ["/home/gus", "/home/gus"],
  ["/srv/acme/", "/srv/acme/"],
  [String.raw`C:\\Acme`, String.raw`C:\Acme`],
])("%s is taken as it is", (source, text) => {
  expect(redactionOptions({ pattern: [source] }).patterns[0].test(text)).toBe(true);
});
