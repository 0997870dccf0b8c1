import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import "../runners/vitest/index.js";
import { scratchDirectory } from "../files.support.js";
import { Session } from "../session/index.js";
import { REGRESSION, STOCK, shown, stockProject } from "../spec/reporters/stock.support.js";
import { LOCAL, runTests, sh, specText } from "../spec/spec.support.js";
import { CLI } from "./cli.support.js";

const TESTS = {
  "lists a": shown("a"),
  "lists b": shown("b"),
  "lists b too": shown("b"),
  "lists c": shown("c"),
};

const quantities = (cwd: string) =>
  ["a", "b", "c"].map(
    (name) =>
      /item 15 {2}qty (\d+)/.exec(readFileSync(join(cwd, `e2e/stock.spec.${name}.txt`), "utf8"))[1],
  );

function review(cwd: string, body: (session: Session) => Promise<void>, flags: string[] = []) {
  const environment = { ...LOCAL, ...REGRESSION };
  const command = [...CLI, "test", "--review", ...flags];
  return Session.open(
    { command, cwd, environment, columns: 100, rows: 90, deadline: 30_000 },
    body,
  );
}

test("--review stores what is accepted, and fails the tests of what is not", async () => {
  const cwd = await stockProject(TESTS);
  await review(cwd, async (session) => {
    await expect(session).toShow(/stock\.spec\.a\.txt \(1 of 3\)\n1 row added, 1 row changed/);
    await expect(session).toShow("[a] accept");
    expect(session.screen).toShow("+ 15 │item 15  qty 99");
    expect(quantities(cwd)).toEqual(["45", "45", "45"]);
    // Up sends an A, and Alt+a an a. Neither is an answer.
    await session.press("Up", "Alt+a", "Enter", "s");
    await expect(session).toShow("Stored (-): Screen 44x22");
    expect(session.screen).not.toShow("2 of 3");
    await session.press("a");
    await expect(session).toShow("b.txt (2 of 3)");
    await session.press("r");
    await expect(session).toShow("c.txt (3 of 3)");
    await session.press("y");
    await expect(session).toExitWith(1);
    await expect(session).toHavePrinted("2 passed, 2 failed");
    await expect(session).toHavePrinted("the change to e2e/stock.spec.b.txt was not accepted");
  });
  expect(quantities(cwd)).toEqual(["99", "45", "99"]);
  await review(cwd, async (session) => {
    await expect(session).toShow("b.txt (1 of 1)");
    await session.press("a");
    await expect(session).toExitWith(0);
  });
  expect((await runTests(cwd, [], REGRESSION)).code).toBe(0);
});

test("a golden that is missing is stored only if it is accepted", async () => {
  const cwd = scratchDirectory({ "e2e/stock.spec.yml": specText(STOCK, TESTS) });
  const goldens = () => readdirSync(join(cwd, "e2e")).filter((name) => name.endsWith(".txt"));
  await review(cwd, async (session) => {
    await expect(session).toShow("stock.spec.a.txt (1 of 3)\nIt is new:");
    await expect(session).toShow("item 15  qty 99");
    expect(goldens()).toEqual([]);
    await session.press("s");
    await expect(session).toShow("Now (+): Screen 44x22");
    await session.press("a");
    await expect(session).toShow("b.txt (2 of 3)");
    await session.press("q");
    await expect(session).toExitWith(1);
    await expect(session).toHavePrinted("1 passed, 3 failed");
  });
  expect(goldens()).toEqual(["stock.spec.a.txt"]);
});

test.each([
  ["q", 1],
  ["Ctrl+C", 130],
])("%s ends a review, and keeps what was accepted", async (key, code) => {
  const cwd = await stockProject(TESTS);
  await review(cwd, async (session) => {
    await expect(session).toShow("(1 of 3)");
    await session.press("a");
    await expect(session).toShow("(2 of 3)");
    await session.press(key);
    await expect(session).toExitWith(code);
  });
  expect(quantities(cwd)).toEqual(["99", "45", "45"]);
});

test("a key that was pressed while the tests ran accepts nothing", async () => {
  const waits = [{ expect: { file: "go", timeout: 30_000 } }];
  const cwd = await stockProject({
    ...TESTS,
    waits: { ...sh("echo ready; cat"), cwd: "..", steps: waits },
  });
  await review(cwd, async (session) => {
    await session.bytes("aaa");
    // The line of progress may paint over the echo at once.
    await session.waitFor(() => session.feed.text.includes("aaa"));
    writeFileSync(join(cwd, "go"), "");
    await expect(session).toShow("(1 of 3)");
    await session.press("q");
    await expect(session).toExitWith(1);
  });
  expect(quantities(cwd)).toEqual(["45", "45", "45"]);
});

test("without a terminal --review is refused, and -u prints each difference", async () => {
  const cwd = await stockProject();
  const refused = await runTests(cwd, ["--review"], REGRESSION);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a terminal") });
  const { code, stdout } = await runTests(cwd, ["-u"], REGRESSION);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /UPDATED e2e\/stock\.spec\.list\.txt\n1 row added, 1 row changed\n.*"99", was "45"/s,
  );
  expect((await runTests(cwd, ["-u"], REGRESSION)).stdout).not.toContain("UPDATED");
});
