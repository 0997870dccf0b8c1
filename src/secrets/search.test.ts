import { expect, test } from "vitest";
import { SecretSearch } from "./search.js";

function starred(value, text) {
  const characters = text.split("");
  for (const { start, end } of new SecretSearch([value]).find(text))
    characters.fill("*", start, end);
  return characters.join("");
}

test.each([
  ["whole", "Sup3rS3cr3tPw", "a Sup3rS3cr3tPw b", "a ************* b"],
  ["in part", "Sup3rS3cr3tPw", "xp3rS3cr3tx", "x*********x"],
  ["cut short", "Sup3rS3cr3tPw", 'type("is Sup3…")', 'type("is ****…")'],
  ["styled", "hunter2", "hun\x1b[31mter2\x1b[m", "***\x1b[31m****\x1b[m"],
  ["styled and quoted", "hunter2", "hun\\x1b[1mter2", "***\\x1b[1m****"],
  ["quoted", 'a"b\\c', '"a\\"b\\\\c"', '"*******"'],
  ["as set -x quotes it", "k9'x!2$q", "'k9'\\''x!2$q'", "'***********'"],
  ["as export -p quotes it", "k9'x!2$q", '"k9\'x!2\\$q"', '"*********"'],
  ["as printf %q quotes it", "k9'x!2$q", "a k9\\'x\\!2\\$q b", "a *********** b"],
  ["in a URL", "p@ss w", "?a=p%40ss+w&b=p%40ss%20w", "?a=********&b=**********"],
  ["in base64", "hunter2hunter2", "aHVudGVyMmh1bnRlcjI=", "******************I="],
  ["in base64 after its user", "hunter2", btoa("ada:hunter2"), "YWRhOm********I="],
  ["over a wrap", "hunter2", "0 │is hunte│↩\n1 │r2      │", "0 │is *****│↩\n1 │**      │"],
  [
    "in a pane beside another",
    "Sup3rS3cr3tPw",
    "│a│Sup3r │b│\n│c│S3cr3 │d│\n  ^^^\n│e│tPw   │f│",
    "│a│***** │b│\n│c│***** │d│\n  ^^^\n│e│***   │f│",
  ],
  ["wrapped at its space", "plum jam", "my plum\n  jam", "my ****\n  ***"],
  [
    "again as one row",
    "Sup3rS3cr3tPw",
    '"Sup3rS"\n\n\n\nSup3rS\n3cr3tPw',
    '"******"\n\n\n\n******\n*******',
  ],
  ["if it is short", "秘密", "<秘密>", "<**>"],
  ["if it is mostly blanks", "a      b", "<a      b>", "<********>"],
  ["a line of it", "first-line\nsecond-line\n}", "second-line }", "*********** }"],
])("a secret is found %s", (_, value, text, expected) => {
  expect(starred(value, text)).toBe(expected);
});

test.each([
  ["correct horse battery", "Incorrect password"],
  ["my-application-key", "the application has started"],
  ["1234", "1 │a│\n2 │b│\n3 │c│\n4 │d│"],
  ["ab", "about a table"],
  ["--------x9--------", "------------"],
  ["postgres", "a post\nin progress"],
])("the secret %s leaves ordinary text alone", (value, text) => {
  expect(starred(value, text)).toBe(text);
});
