import { expect, test } from "vitest";
import { parseYaml } from "./read-yaml.js";

const valueIn = (text: string) => parseYaml(text, "a.yml", "a spec").map("").get("key");

test.each([
  ["key: Issue #42 created", 'a.yml:1:6: YAML takes "#42 created" for a comment'],
  ["key: echo a #b; false", 'write "echo a #b; false"'],
  ["key: 7 #1", 'write "7 #1"'],
  ["key: #fff", 'write "#fff"'],
  ["key: root #", 'write "root #"'],
  ["key: a\t## b", "for a comment"],
  ["key: &Save Exit", 'write "&Save Exit"'],
  ["key: &Save", 'write "&Save"'],
  ["key: ! grep -q x", 'write "! grep -q x"'],
  ["key: “Error”", 'Write "Error", or to keep them, "“Error”"'],
  ["key: Build\u00a0failed", "a no-break or zero-width space"],
  ["key: ‘Error’", 'Write "Error"'],
  ["key: touch a\n  - touch b", "joins it to this text"],
  ["first: &n Issue #42\nkey: *n", "a.yml:2:6: YAML takes"],
])("%j is refused", (text, message) => {
  expect(() => valueIn(text)?.word()).toThrow(message);
});

test.each([
  ["key: Ready # a comment", "Ready"],
  ['key: "Issue #42" #comment', "Issue #42"],
  ['key: "a\\u00a0b"', "a\u00a0b"],
  ["key: C#", "C#"],
  ["key: a#b", "a#b"],
  ["key: Ready\n#comment", "Ready"],
  ["key: |\n  a #b\n  - c\n", "a #b\n- c\n"],
  ["key: &name Ada\nother: *name", "Ada"],
  ["key: Save & Exit!", "Save & Exit!"],
  ["key: !!str 007", "007"],
  ["key: cannot open ‘a.txt’", "cannot open ‘a.txt’"],
  ['key: "“Error”"', "“Error”"],
])("%j is read", (text, value) => {
  expect(valueIn(text)?.word()).toBe(value);
});

test("a number may have any comment", () => {
  expect(valueIn("key: 500 #ms")?.wholeNumber(0, 1000)).toBe(500);
});
