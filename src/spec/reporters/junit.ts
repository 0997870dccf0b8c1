import { XMLBuilder } from "fast-xml-parser";
import { escapeControls } from "../../model/index.js";
import type { Failure, Report, TestResult } from "../results.js";
import { fullMessage, plainLines, rateOf } from "./text.js";

type Case = Record<string, unknown>;

/** XML 1.0 cannot hold these, even as references. */
const legal = (text: string): string => text.replace(/[\p{Surrogate}\ufffe\uffff]/gu, "\ufffd");

const seconds = (milliseconds: number): string => (milliseconds / 1000).toFixed(3);

/** Jenkins takes what follows the last dot for the class, so `cli/menu.spec.yml` is `cli.menu`. */
function className(file: string): string {
  const names = file.replace(/(?<=[^/\\])(\.spec)?\.ya?ml$/, "").split(/[/\\]/);
  return names.flatMap((name) => name.replaceAll(".", "_") || []).join(".");
}

/** GitLab shows the body alone, so the rate is in both. */
function fault(failure: Failure, rate?: string): Case {
  const text = fullMessage(failure);
  const message = text.split("\n", 2).join(" ");
  if (!rate) return { "@message": message, "#text": text };
  return { "@message": `${rate}: ${message}`, "#text": `${rate}\n${text}` };
}

function testCase(test: TestResult): Case {
  const { status, failure, warnings } = test;
  const file = escapeControls(test.file);
  return {
    ...{ "@name": escapeControls(test.name), "@classname": className(file), "@file": file },
    ...{ "@line": test.line, "@time": seconds(test.duration) },
    ...(failure && { failure: fault(failure, test.runs > 1 ? rateOf(test) : undefined) }),
    ...(status === "skipped" && { skipped: "" }),
    // As a skip, a run that was cut short would look green.
    ...(status === "interrupted" && { error: { "@message": "The run was interrupted" } }),
    ...(warnings.length > 0 && { "system-err": plainLines(warnings.join("\n")) }),
  };
}

function totals(cases: readonly Case[]): Case {
  const count = (element: string): number => cases.filter((one) => element in one).length;
  return {
    "@tests": cases.length,
    "@failures": count("failure"),
    "@errors": count("error"),
    "@skipped": count("skipped"),
  };
}

/** A suite for each file. A file that could not be read is one case with an error. */
export function junitXml({ tests, errors, duration, nothingRan }: Report): string {
  const suites = new Map<string, { time: number; cases: Case[] }>();
  const add = (file: string, time: number, one: Case): void => {
    const suite = suites.get(file) ?? { time: 0, cases: [] };
    suite.time += time;
    suite.cases.push(one);
    suites.set(file, suite);
  };
  const addError = (name: string, error: Case): void =>
    add(name, 0, { "@name": name, "@classname": className(name), "@time": seconds(0), error });
  for (const test of tests) add(escapeControls(test.file), test.duration, testCase(test));
  for (const error of errors) addError(escapeControls(error.file), fault(error));
  if (nothingRan && errors.length === 0)
    addError("ghostspec", { "@message": escapeControls(nothingRan) });

  const testsuite = Array.from(suites, ([name, { time, cases }]) => ({
    "@name": name,
    ...totals(cases),
    "@time": seconds(time),
    testcase: cases,
  }));
  const all = testsuite.flatMap(({ testcase }) => testcase);
  const builder = new XMLBuilder({
    ...{ ignoreAttributes: false, attributeNamePrefix: "@", format: true },
    ...{ suppressEmptyNode: true, suppressBooleanAttributes: false },
  });
  return legal(
    builder.build({
      "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
      testsuites: { "@name": "ghostspec", ...totals(all), "@time": seconds(duration), testsuite },
    }),
  );
}
