import type { Rule } from "../find.js";

const TIME = String.raw`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?`;
/** What a log or a search puts before each line of another program's output. */
const PREFIXES = [
  TIME,
  // The system's journal.
  String.raw`[A-Z][a-z]{2} [ \d]\d ${TIME} \S{1,60} \S{1,60}:`,
  // A CI job and its step.
  String.raw`[^\n:]{1,160}\s\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z`,
  // A level, a pod or a task.
  String.raw`\[[\w ./:-]{1,80}\]|(?:INFO|DEBUG|WARN|TRACE):?|remote:`,
  // A service of Compose, and a step of BuildKit.
  String.raw`[\w.-]{1,60} {1,40}\||#\d{1,3} \d{1,4}\.\d{1,3}`,
];
const MARGIN = new RegExp(
  String.raw`^(?:(?:(?:${PREFIXES.join("|")})(?: |$)){1,4}|[\w./-]{0,120}[A-Za-z][:-]\d{1,6}[:-](?!\d))`,
  "gm",
);

/** Applies a rule to the text, and again with its margins blanked if its lines have them. */
export function alsoWithoutMargins(rule: Rule): Rule {
  return function* (text) {
    yield* rule(text);
    let count = 0;
    const bare = text.replace(MARGIN, (margin) => {
      count++;
      return " ".repeat(margin.length);
    });
    if (count > 1) yield* rule(bare);
  };
}
