import { Document, isCollection, isScalar, visit } from "yaml";
import { defined } from "../files/unless.js";
import type { SavedSpec, Word } from "./saved-spec.js";
import type { Step } from "./steps.js";

/** In options, `${` would begin a variable. */
const literal = (text: string): string => text.replaceAll("${", () => "$${");

function wordOf(word: Word): string {
  if ("path" in word) return `\${SPEC_DIR}/${literal(word.path)}`;
  return word
    .map((piece) => (typeof piece === "string" ? literal(piece) : `\${${piece.variable}}`))
    .join("");
}

/** A locator that is only some text is written as that text. */
const brief = (target: object): unknown =>
  "text" in target && Object.keys(target).length === 1 ? target.text : target;

function written(step: Step): object {
  if ("press" in step) return { press: step.press.length === 1 ? step.press[0] : step.press };
  if ("click" in step) return { click: brief(step.click) };
  if ("resize" in step) return { resize: `${step.resize.cols}x${step.resize.rows}` };
  if ("run" in step) return { run: defined({ ...step.run, code: step.run.code || undefined }) };
  if (!("expect" in step)) return step;
  const { negated, timeout, highlighted, ...rest } = step.expect;
  const claim = defined({ ...rest, highlighted: highlighted || undefined });
  return { expect: brief(defined({ ...(negated ? { not: claim } : claim), timeout })) };
}

export function yamlSpec({
  title,
  steps,
  command,
  cwd,
  workspace,
  env,
  ...rest
}: SavedSpec): string {
  const document = new Document(
    defined({
      command: command?.map(wordOf),
      ...rest,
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
