import { isAlias, LineCounter, type Node, parseDocument, visit } from "yaml";
import { readText } from "./text.js";
import { type YamlFile, YamlValue } from "./yaml-value.js";

const MAX_BYTES = 256 * 1024;
const MAX_ALIASES = 100;

export function readYaml(path: string, name: string): YamlValue {
  return parseYaml(readText(path, MAX_BYTES), path, name);
}

/** `path` is what errors call the text, and `name` what they call its value. */
export function parseYaml(text: string, path: string, name: string): YamlValue {
  const file: YamlFile = { path, text, lines: new LineCounter(), anchored: new Map() };
  const at = (offset = 0): YamlValue => new YamlValue(file, null, name, offset);
  // The library's search for repeated keys is quadratic, so `map` does its own.
  const options = { lineCounter: file.lines, prettyErrors: false, uniqueKeys: false };
  const document = at().attempt(() => parseDocument(text, options));
  const [fault] = [...document.errors, ...document.warnings];
  if (fault?.code === "MULTIPLE_DOCS") at(fault.pos[0]).fail("a file holds one document only");
  if (fault?.code === "BAD_DQ_ESCAPE") {
    at(fault.pos[0]).fail(`${fault.message}. Double the backslash, or use single quotes.`);
  }
  if (fault?.code === "TAG_RESOLVE_FAILED") {
    at(fault.pos[0]).fail(`${fault.message}. To mean text, put it in quotes.`);
  }
  if (fault) {
    // Pasted from a web page, it looks like a space and fails somewhere else.
    const noBreak = /(?<=^ *|:|^ *-)\u00a0/m.exec(text);
    if (noBreak) at(noBreak.index).fail("this is a no-break space. Replace it with a plain one.");
    if (text.startsWith("${", fault.pos[0] - 1)) {
      at(fault.pos[0] - 1).fail("inside [ ] or { }, text with a variable needs quotes");
    }
    const colon =
      fault.code === "BLOCK_AS_IMPLICIT_KEY" ? '. Text with ": " in it needs quotes.' : "";
    at(fault.pos[0]).fail(fault.message + colon);
  }

  // Aliases are looked up and never expanded, so a few cannot stand for a billion values.
  const anchors = new Map<string, Node>();
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node));
      const here = at(node.range?.[0]);
      const target =
        anchors.get(node.source) ??
        here.fail(`*${node.source} has no anchor before it. To mean text, put it in quotes.`);
      if (file.anchored.set(node, target).size > MAX_ALIASES) {
        here.fail(`there are more than ${MAX_ALIASES} aliases`);
      }
    },
  });
  return new YamlValue(file, document.contents, name, 0);
}
