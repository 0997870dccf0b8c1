import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { runTests, sh, specText } from "../spec.support.js";

const FAILS = [{ expect: { exit: 9 } }];

test("a JUnit class keeps its file's name after the last dot, and the body has the rate", async () => {
  const cwd = scratchDirectory({ "v1.2/main.menu.spec.yml": specText(sh("true"), { a: FAILS }) });
  await runTests(cwd, ["--repeat", "2", "--junit", "junit.xml"]);
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" });
  expect(
    parser.parse(readFileSync(join(cwd, "junit.xml"))).testsuites.testsuite.testcase,
  ).toMatchObject({
    classname: "v1_2.main_menu",
    file: "v1.2/main.menu.spec.yml",
    failure: { "#text": expect.stringMatching(/^2 of 2 runs failed, 100%\n/) },
  });
});

test("an annotation of a full screen fits GitHub's limit, with the trace and the inputs first", async () => {
  const program = { ...sh("seq -s ' ' 3000; echo end; cat"), columns: 200, rows: 60 };
  const steps = [{ expect: "end" }, { press: "Down" }, { expect: { text: "milk", timeout: 1 } }];
  const cwd = scratchDirectory({ "a.spec.yml": specText(program, { a: steps }) });
  const { stdout } = await runTests(cwd, [], { GITHUB_ACTIONS: "true", GHOSTSPEC_TRACES: "on" });
  const message = decodeURIComponent(/^::error .*?::(.*)$/m.exec(stdout)[1]);
  expect(message.length).toBeLessThanOrEqual(4096);
  expect(message).toMatch(
    /^a\.spec\.yml:.*\nTrace: .*\.html\nLast inputs:\n {2}press\("Down"\) sent "\\x1b\[B"\nExpected/,
  );
  expect(message).toMatch(/│.*\n… The job's log has the rest\.$/);
});

test("--keep leaves the workspace and the home of a failed test, and of no other", async () => {
  const program = { ...sh('echo why > app.log; echo state > "$HOME/state"'), workspace: {} };
  const tests = { passes: [{ expect: { exit: 0 } }], fails: FAILS };
  const cwd = scratchDirectory({ "a.spec.yml": specText(program, tests) });
  const TMPDIR = scratchDirectory();
  const kept = () => readdirSync(TMPDIR).filter((name) => !name.startsWith("node-"));
  expect((await runTests(cwd, [], { TMPDIR })).stdout).not.toContain("Workspace:");
  expect(kept()).toEqual([]);
  const { stdout } = await runTests(cwd, ["--keep", "--repeat", "2"], { TMPDIR });
  const [, path] = /^Workspace: (.*)$/m.exec(stdout);
  // A later run removes what dead ones left, and must spare this.
  await runTests(cwd, [], { TMPDIR });
  expect(kept()).toHaveLength(1);
  expect(readFileSync(join(path, "app.log"), "utf8")).toBe("why\n");
  expect(readFileSync(join(path, "../home/state"), "utf8")).toBe("state\n");
});
