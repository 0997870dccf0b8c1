// The spec that every find of a run shares: the program's options, and the steps of `from`. It is kept
// as the YAML that the user wrote, so that `${TOKEN}` is saved as that and not as its value.
import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, parse, relative, resolve } from "node:path";
import {
  Document,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { ChecksOption } from "../checks/index.js";
import { FileError } from "../files/errors.js";
import { defined } from "../files/unless.js";
import { readSpec } from "../spec/parse-spec.js";
import { isThemeName } from "../theme/index.js";
import { pathsOf } from "./command-paths.js";
import type { MonkeyOptions } from "./options.js";

/** Every scalar stays as it was typed. */
const parseAsTyped = (text: string) => parseDocument(text, { schema: "failsafe" });

/** In options, `${` would begin a variable. */
const literal = (text: string): string => text.replaceAll("${", () => "$${");

/** A value on one line, with no character that an editor or a terminal would act on. */
function nodeOf(value: unknown): unknown {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, pair) {
      if (isCollection(pair.value)) pair.value.flow = true;
    },
    Scalar(_, node) {
      if (typeof node.value === "string" && !/^[!-~]*$/.test(node.value))
        node.type = "QUOTE_DOUBLE";
    },
  });
  if (isSeq(document.contents)) document.contents.flow = true;
  return parseAsTyped(document.toString(FORMAT)).contents;
}

const FORMAT = { lineWidth: 0, doubleQuotedAsJSON: true };

export class SpecTemplate {
  /** The checks that `from` chooses. */
  readonly checks: ChecksOption | undefined;
  readonly #document: Document;
  readonly #out: string;

  constructor(options: MonkeyOptions, out: string) {
    const { from, workspace, sandbox = true, columns, rows, deadline, environment = {} } = options;
    this.#out = resolve(out);
    const [first] = from === undefined ? [] : readSpec(from);
    const given = first?.options ?? {};
    const command = options.command ?? given.command;
    if (!command)
      throw new FileError(from ?? "", "the monkey needs a command, and this has a shell");
    this.checks = given.checks;
    this.#document = parseAsTyped(
      from === undefined ? "tests:\n  - name: find\n    steps: []" : readFileSync(from, "utf8"),
    );
    const top = this.#document.contents as YAMLMap;
    const test = this.#keepFirstTest();
    if (from !== undefined) this.#moveFrom(dirname(from), [top, test]);

    const copied = workspace ?? given.workspace?.from;
    const paths = pathsOf(command, {
      here: first ? (given.workspace ? dirname(first.commandFile) : (given.cwd ?? "")) : "",
      inWorkspace: (name) =>
        name in (given.workspace?.files ?? {}) ||
        (!!copied && existsSync(join(String(copied), name))),
      sandbox,
    });
    const written = test.get("command") ?? top.get("command");
    const words = isSeq(written) ? written.toJSON().map(String) : command.map(literal);
    const size = { columns: columns ?? given.columns, rows: rows ?? given.rows };
    const settings = defined({
      command: words.map((word, index) => (paths[index] ? this.#located(paths[index]) : word)),
      sandbox,
      workspace:
        workspace !== undefined
          ? { from: this.#relative(workspace) }
          : given.workspace
            ? undefined
            : {},
      // A directory of the user's own would be read-only, or else at risk.
      cwd: first && !given.workspace ? "." : undefined,
      ...size,
      deadline,
    });
    const replaced = [...Object.keys(settings), "sizes", "cols", "checks", "record", "recordInput"];
    for (const map of [top, test]) for (const key of replaced) map.delete(key);
    top.items.unshift(...(nodeOf(settings) as YAMLMap).items);
    const variables = test.has("environment") ? "environment" : "env";
    for (const [name, value] of Object.entries(environment)) {
      if (!test.has(variables)) test.set(variables, nodeOf({}));
      test.setIn([variables, name], nodeOf(literal(value)));
    }
  }

  /** The text of a spec that goes on with these steps. */
  text(name: string, checks: ChecksOption, steps: readonly object[]): string {
    const document = this.#document.clone();
    const test = document.getIn(["tests", 0]) as YAMLMap;
    const list = test.get("steps") as YAMLSeq;
    test.set("name", nodeOf(literal(name)));
    test.delete("steps");
    test.items.push(...(nodeOf({ checks }) as YAMLMap).items);
    test.set("steps", list);
    Object.assign(test, { flow: false });
    Object.assign(list, { flow: false }).items.push(...steps.map(nodeOf));
    return document.toString(FORMAT);
  }

  #keepFirstTest(): YAMLMap {
    const tests = this.#document.get("tests") as YAMLSeq;
    Object.assign(tests, { flow: false }).items.splice(1);
    const test = tests.items[0] as YAMLMap;
    test.delete("skip");
    const cases = test.get("cases");
    if (isSeq(cases)) cases.items.splice(1);
    return test;
  }

  /** Mends what is relative to the spec's directory, since a find is saved in another. */
  #moveFrom(directory: string, maps: YAMLMap[]): void {
    const move = (node: unknown): void => {
      if (isScalar(node) && !String(node.value).startsWith("$"))
        node.value = this.#relative(resolve(directory, String(node.value)));
    };
    for (const map of maps) {
      map.delete("themes");
      move(map.get("extends", true));
      move(map.getIn(["workspace", "from"], true));
    }
    visit(this.#document, {
      Scalar: (_, node) => {
        if (typeof node.value !== "string") return;
        node.value = node.value.replace(/(?<!\$)\$\{SPEC_DIR\}/g, () => this.#located(directory));
      },
      Map(_, map) {
        const theme = map.get("theme", true);
        if (
          isScalar(theme) &&
          existsSync(resolve(directory, String(theme.value))) &&
          !isThemeName(String(theme.value))
        )
          move(theme);
        // A golden is named after its spec, so only the wait that it stood for can be kept.
        const expected = map.get("expect");
        if (isMap(expected) && expected.has("screen"))
          map.items = (nodeOf({ wait: { stable: 300 } }) as YAMLMap).items;
      },
    });
  }

  /** From the finds' directory, unless the two share nothing but the root. */
  #relative(path: string): string {
    const full = resolve(path);
    const top = (one: string): string | undefined =>
      one.slice(parse(one).root.length).split("/")[0];
    return literal(top(full) === top(this.#out) ? relative(this.#out, full) || "." : full);
  }

  #located(path: string): string {
    const way = this.#relative(path);
    return isAbsolute(way) ? way : `\${SPEC_DIR}/${way}`;
  }
}
