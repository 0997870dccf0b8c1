import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { outcomes, reportOf, sh, specText } from "./spec.support.js";

testWith("bash", "choose answers by label, and types no label that is not offered", async () => {
  const program =
    'for i in 1 2; do select a in tea coffee; do echo "took $a $i"; break; done; done; cat';
  const text = specText(
    { command: ["bash", "-c", program] },
    {
      offered: [
        { choose: "coffee" },
        { choose: "tea" },
        { expect: "took coffee 1" },
        { expect: "took tea 2" },
      ],
      absent: { deadline: 2000, steps: [{ choose: "milk" }, { expect: "took" }] },
    },
  );
  expect(outcomes(await reportOf(scratchDirectory({ "a.spec.yml": text })))).toEqual({
    offered: "passed",
    absent: expect.stringContaining('The options are: "tea", "coffee"'),
  });
});

testWith("bash", "a choose is one step of the trace, at its own line", async () => {
  const text = `command: [bash, -c, "select a in tea coffee; do break; done; cat"]
tests:
  - name: fails later
    steps:
      - choose: coffee
      - expect: { text: never, timeout: 0 }
`;
  const cwd = scratchDirectory({ "a.spec.yml": text });
  const { tests } = await reportOf(cwd, [], { GHOSTSPEC_TRACES: "on" });
  const trace = await Recording.open(join(cwd, tests[0].failure.trace.replace(/html$/, "dump")));
  const chosen = trace.markers().filter(({ label }) => label.includes("choose"));
  expect(chosen.map(({ data }) => data.step.location)).toEqual(["a.spec.yml:5"]);
});

test("paths are relative to the spec, wherever the command runs", async () => {
  const cwd = scratchDirectory({
    "e2e/show": "#!/bin/sh\ncat note",
    "e2e/note": "beside",
    "e2e/data/note": "copied",
    "e2e/ink": "background = #123456",
    "e2e/a.spec.yml": specText(
      { command: ["./show"] },
      {
        plain: [{ expect: "beside" }, { expect: { file: "note", equals: "beside" } }],
        cwd: { cwd: "data", steps: [{ expect: "copied" }] },
        from: { workspace: { from: "data" }, steps: [{ expect: "copied" }] },
        files: { workspace: { files: { note: "made" } }, steps: [{ expect: "made" }] },
        theme: {
          ...sh("printf '\\033]11;?\\007'; cat"),
          theme: "ink",
          steps: [{ expect: "1212/3434/5656" }],
        },
      },
    ),
  });
  chmodSync(join(cwd, "e2e/show"), 0o755);
  expect(Object.values(outcomes(await reportOf(cwd)))).toEqual(Array(5).fill("passed"));
});

test.each(["correct-Horse-b4tt3ry", 'a"b\\c1'])(
  "the secret %s is typed, and is in nothing that is kept",
  async (PASSWORD) => {
    const steps = [
      { expect: "key" },
      { secret: "PASSWORD" },
      { press: "Enter" },
      { expect: "accepted" },
    ];
    const program = (setUp) =>
      sh(`${setUp}; printf 'the key is '; read -r a; [ "$a" = "$PASSWORD" ] && echo accepted; cat`);
    const failing = [
      ...steps,
      { expect: { screen: "a" } },
      { expect: { text: "never", timeout: 0 } },
    ];
    const spec = specText(
      { columns: 14, recordInput: true },
      {
        hidden: {
          ...program("stty -echo"),
          record: "hidden.dump",
          steps: [...steps, failing.at(-1)],
        },
        echoed: { ...program(":"), record: "echoed.dump", steps: failing },
        unset: { ...sh("cat"), steps: [{ secret: "GHOSTSPEC_UNSET" }, { expect: "a" }] },
      },
    );
    const cwd = scratchDirectory({ "a.spec.yml": spec });
    const report = await reportOf(cwd, ["--junit", "junit.xml"], {
      PASSWORD,
      GHOSTSPEC_TRACES: "on",
    });
    expect(outcomes(report)).toEqual({
      hidden: expect.stringContaining("step 5 failed"),
      echoed: expect.stringContaining("step 6 failed"),
      unset: expect.stringContaining("the variable GHOSTSPEC_UNSET is not set"),
    });
    const files = readdirSync(cwd, { recursive: true }).filter((name) =>
      /\.(dump|xml|txt)$/.test(name),
    );
    expect(files).toHaveLength(5);
    const kept = [report.stderr, JSON.stringify(report)];
    for (const name of files.map((file) => join(cwd, file))) {
      if (!name.endsWith(".dump")) kept.push(readFileSync(name, "utf8"));
      else {
        const entries = [...(await Recording.open(name)).entries()];
        const bytes = (kind) =>
          Buffer.concat(
            entries.flatMap(({ type, data }) => (type === kind ? data : [])),
          ).toString();
        expect(bytes("input")).toBe("\r");
        kept.push(JSON.stringify(entries), bytes("output"));
      }
    }
    // The screen wraps it after three characters, so no row holds it whole.
    const pieces = [`is ${PASSWORD.slice(0, 3)}`, PASSWORD.slice(3, 12), PASSWORD.slice(-3)];
    for (const piece of pieces.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)])) {
      expect(kept.join("\n")).not.toContain(piece);
    }
  },
);
