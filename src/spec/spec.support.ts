import { stringify } from "yaml";
import { runCli } from "../cli/cli.support.js";

/** As on a developer's machine, wherever these tests run. */
export const LOCAL = {
  CI: "",
  GITHUB_ACTIONS: "",
  GITHUB_WORKSPACE: undefined,
  GHOSTSPEC_TRACES: "off",
};

export const sh = (program) => ({ command: ["sh", "-c", program] });

/** A spec's text, from its options and each test's steps by name. */
export function specText(options, tests) {
  const list = Object.entries(tests).map(([name, given]) =>
    Array.isArray(given) ? { name, steps: given } : { name, ...given },
  );
  return stringify({ ...options, tests: list }, { aliasDuplicateObjects: false });
}

export const runTests = (cwd, args = [], env = {}) =>
  runCli(["test", ...args], { cwd, env: { ...LOCAL, ...env } });

/** Runs with `--json`, and adds the exit code and what was printed to the report. */
export async function reportOf(cwd, args = [], env = {}) {
  const { code, stdout, stderr } = await runTests(cwd, ["--json", ...args], env);
  if (!stdout) throw new Error(stderr);
  return { code, stderr, ...JSON.parse(stdout) };
}

/** Each test's failure message, or else its status. */
export const outcomes = ({ tests }) =>
  Object.fromEntries(tests.map(({ name, status, failure }) => [name, failure?.message ?? status]));
