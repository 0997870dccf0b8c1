import { Document, isCollection, isScalar, visit } from "yaml";
import { defined } from "../files/unless.js";
import { verbOf } from "../steps/step.js";
import type { SavedSpec, Word } from "./saved-spec.js";
import type { WrittenStep } from "./steps.js";

/** In options, `${` would begin a variable. */
const literal = (text: string): string => text.replaceAll("${", () => "$${");

function wordOf(word: Word): string {
  if ("path" in word) return `\${SPEC_DIR}/${literal(word.path)}`;
  return word
    .map((piece) => (typeof piece === "string" ? literal(piece) : `\${${piece.variable}}`))
    .join("");
}

function written(step: WrittenStep): unknown {
  const [[kind = "", value] = []] = Object.entries(step);
  const { brief = (same) => same } = verbOf({ kind });
  return value === null ? kind : { [kind]: brief(value) };
}

const literally = (options: object): object =>
  JSON.parse(JSON.stringify(options), (key, value) =>
    typeof value === "string" && key !== "stdin" ? literal(value) : value,
  );

export function yamlSpec({
  title,
  steps,
  command,
  cwd,
  workspace,
  env,
  options,
  ...rest
}: SavedSpec): string {
  const document = new Document(
    defined({
      command: command?.map(wordOf),
      ...rest,
      ...literally(options.written),
      cwd: cwd === undefined || cwd === "." ? undefined : literal(cwd),
      workspace: workspace && defined({ from: workspace.from && literal(workspace.from) }),
      env:
        env && Object.fromEntries(Object.entries(env).map(([name, word]) => [name, wordOf(word)])),
      tests: [{ name: title, steps: steps.map(written) }],
    }),
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Pair(_, { key, value }) {
      const isBlock = isScalar(key) && ["tests", "steps"].includes(String(key.value));
      if (!isBlock && isCollection(value)) value.flow = true;
    },
    // One line for each, and no character that an editor or a terminal would act on.
    Scalar(_, node) {
      const isPlain = typeof node.value !== "string" || /^[ -~\p{L}\p{N}]*$/u.test(node.value);
      if (!isPlain) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: true });
}
