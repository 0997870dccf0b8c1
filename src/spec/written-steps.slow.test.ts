import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { reportOf } from "./spec.support.js";

async function traceOf(steps: string) {
  const cwd = scratchDirectory({
    "a.spec.yml": `shell: bash\ntests:\n- name: a\n  steps:${steps}`,
  });
  const { tests } = await reportOf(cwd, [], { GHOSTSPEC_TRACES: "on" });
  const { message, trace } = tests[0].failure;
  const dump = join(cwd, trace.replace(/html$/, "dump"));
  const markers = (await Recording.open(dump)).markers();
  return { message, dump, steps: markers.map(({ label, data }) => ({ label, ...data?.step })) };
}

test("a trace lists the steps that were written, and a failure inside a run is that step's", async () => {
  const { message, steps } = await traceOf(`
  - run: echo one
  - marker: asking
  - expect:
      not: two
  - run:
      command: read -p 'Name? ' name; cat
      steps:
      - expect: { regex: '^Name' }
      - type: "Ada\\n"
      - expect: { text: Hello, timeout: 1 }
`);
  expect(message).toMatch(/^a\.spec\.yml:14:9: step 4\.3 failed: expect: \{ text: Hello/);
  expect(steps.map(({ label }) => label)).toEqual([
    "run: echo one",
    "asking",
    "expect: not: two",
    "run: read -p 'Name? ' name; cat",
    "expect: { regex: '^Name' }",
    'type: "Ada\\n"',
    "expect: { text: Hello, timeout: 1 }",
  ]);
  expect(steps.map(({ error }) => !!error)).toEqual([...Array(6).fill(false), true]);
  expect(steps[1]).toEqual({ label: "asking" });
  expect(steps[2]).toMatchObject({ location: "a.spec.yml:7", code: "- expect:\n    not: two" });
  expect(steps[3].sent).toMatch(/name; cat/);
  expect(steps[3].sent).not.toMatch(/Ada/);
  expect(steps[5].sent).toBe('"Ada\\r" (4 bytes)');
});

test("a password is in no step of a trace, nor in the lines of the run around it", async () => {
  const { dump, steps } = await traceOf(`
  - run:
      command: read -s -p 'Password:' word
      steps:
      - expect: { regex: '^Password' }
      - type: "zq7\\n"
  - expect: { text: Hello, timeout: 1 }
`);
  expect(steps[2].label).toBe("type: (a secret)");
  expect(JSON.stringify(steps) + readFileSync(dump, "latin1")).not.toContain("zq7");
});
