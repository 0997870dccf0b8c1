import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { scratchDirectory } from "../../files.support.js";
import { overflow, phone, rows } from "../../player/player.support.js";
import { renderRunPage } from "../../render/run-page.js";
import { runTests, sh, specText } from "../spec.support.js";
import { MARKUP, REGRESSION, shown, stockProject } from "./stock.support.js";

const REPORT = ".ghostspec/report";
const DIFFERENCE = [
  "1 row added, 1 row changed",
  "+  0 │Stock",
  "- 14 │item 15  qty 45",
  "+ 15 │item 15  qty 99",
  "                   ^^",
  'row 15, columns 13–14: text "99", was "45"',
  "",
].join("\n");

/** Opens copies of these reports in one new folder, as a downloaded artifact is. */
async function openCopy(page, ...projects: string[]): Promise<string[]> {
  const folder = scratchDirectory();
  for (const cwd of projects) cpSync(join(cwd, REPORT), folder, { recursive: true });
  const noise: string[] = [];
  page.on("request", (request) => request.url().startsWith("file:") || noise.push(request.url()));
  page.on("dialog", (dialog) => noise.push(dialog.message()));
  page.on("pageerror", (error) => noise.push(error.message));
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  await page.locator("h1").waitFor();
  return noise;
}

/** The text inside each outline of one kind, measured on the page. */
const outlined = (page, name: string): Promise<string[]> =>
  page.$eval(`path.${name}`, (path) =>
    [...path.closest(".grid").querySelectorAll(".text > div")].flatMap((line, row) => {
      const inside = [...line.textContent].filter((_, column) =>
        path.isPointInFill(new DOMPoint(column * 9 + 4, row * 18 + 9)),
      );
      return inside.join("") || [];
    }),
  );

async function checkComparison(page): Promise<void> {
  const signed = (await rows(page)).filter((row) => /^[-+]/.test(row));
  expect(signed).toEqual(["+  0 Stock", "- 14 item 15  qty 45", "+ 15 item 15  qty 99"]);
  expect([await outlined(page, "added"), await outlined(page, "edited")]).toEqual([
    ["Stock"],
    ["45", "99"],
  ]);
  await page.getByRole("button", { name: "Expected", exact: true }).click();
  expect((await rows(page))[0]).toBe("item  1  qty 17");
  expect([await outlined(page, "added"), await outlined(page, "edited")]).toEqual([[], ["45"]]);
  await page.getByRole("button", { name: "Actual" }).click();
  expect([await outlined(page, "added"), await outlined(page, "edited")]).toEqual([
    ["Stock"],
    ["99"],
  ]);
  await page.getByText("Every change").click();
  await page.locator(".every-change pre").waitFor();
  expect(await page.locator(".every-change pre").textContent()).toBe(DIFFERENCE.trimEnd());
  expect(await overflow(page)).toBe(0);
}

testInBrowser(
  "a new row and a changed number read so in the log, JUnit, the page and the trace",
  async (desktop) => {
    const cwd = await stockProject({ exits: [{ expect: { exit: 0 } }], lists: shown("list") });
    const { code, stdout } = await runTests(cwd, ["--junit", "junit.xml"], REGRESSION);
    expect(code).toBe(1);
    expect(stdout).toContain(`\n${DIFFERENCE}\nStored (-): Screen 44x22\n`);
    expect(stdout).toContain(`Report: ${REPORT}/index.html`);
    const { testsuites } = new XMLParser().parse(readFileSync(join(cwd, "junit.xml")));
    expect(testsuites.testsuite.testcase[1].failure).toContain(DIFFERENCE);

    await desktop.setViewportSize({ width: 1280, height: 800 });
    for (const page of [desktop, await phone(desktop)]) {
      const noise = await openCopy(page, cwd);
      expect(await page.locator("h1").innerText()).toBe("1 failed, 1 passed");
      expect(await page.locator(".head").allTextContents()).toEqual([
        expect.stringMatching(/^failede2e\/stock\.spec\.yml › lists[\d.]+ m?s$/),
        expect.stringMatching(/^passede2e\/stock\.spec\.yml › exits[\d.]+ m?s$/),
      ]);
      await checkComparison(page);
      await page.getByRole("link", { name: "Open the trace" }).click();
      await page.locator(".counter").waitFor({ state: "attached" });
      await checkComparison(page);
      await page.waitForURL(/&actual$/);
      await page.reload();
      expect(await page.locator(".sides [aria-pressed=true]").innerText()).toBe("Actual");
      await page.keyboard.press("a");
      expect(await outlined(page, "edited")).toEqual([]);
      expect(noise).toEqual([]);
    }

    expect((await runTests(cwd)).code).toBe(0);
    expect(existsSync(join(cwd, REPORT, "index.html"))).toBe(false);
  },
);

testInBrowser("names, screens and messages stay text, and a secret stays out", async (page) => {
  const secret = "hunter2-Zq81xKp0";
  const cwd = await stockProject({
    [`lists ${MARKUP}`]: shown("list"),
    other: {
      ...sh('echo "$HEADER"; echo "$API_TOKEN"; cat'),
      steps: [{ expect: "</script>" }, { expect: { text: "gone", timeout: 1 } }],
    },
  });
  writeFileSync(join(cwd, "<b>bad.spec.yml"), "<i>: 1");
  await runTests(cwd, [], { ...REGRESSION, HEADER: MARKUP, API_TOKEN: secret });
  const noise = await openCopy(page, cwd);
  expect(await page.locator("h1").innerText()).toBe("3 failed");
  expect(await rows(page)).toEqual(expect.arrayContaining([`+  0 ${MARKUP}`, MARKUP]));
  expect(await page.locator(".title").allTextContents()).toContain(
    `e2e/stock.spec.yml › lists ${MARKUP}`,
  );
  expect(await page.locator("main").textContent()).not.toContain(secret);
  expect(await page.locator("img, b, i").count()).toBe(0);
  await page.getByRole("link").first().click();
  await page.locator(".counter").waitFor();
  expect(await rows(page)).toContain(`+  0 ${MARKUP}`);
  expect([await page.locator("img").count(), noise]).toEqual([0, []]);
});

testInBrowser("the reports of shards, copied into one folder, are one page", async (page) => {
  const tests = {
    one: [{ expect: { exit: 1 } }],
    two: [{ expect: { exit: 0 } }],
    three: [{ expect: { exit: 2 } }],
  };
  const machines = [1, 2, 3].map(() =>
    scratchDirectory({ "a.spec.yml": specText(sh("echo hi"), tests) }),
  );
  await Promise.all(
    machines.map((cwd, at) =>
      runTests(cwd, ["--shard", `${at + 1}/3`], { GHOSTSPEC_TRACES: "on" }),
    ),
  );
  await openCopy(page, ...machines.slice(0, 2));
  expect(await page.locator("main > .notice").innerText()).toContain("shard 3 of 3 are not here");
  await openCopy(page, ...machines);
  expect(await page.locator("h1").innerText()).toBe("2 failed, 1 passed");
  expect(await page.locator("main > .notice").count()).toBe(0);
  for (const [at, name] of ["one", "three"].entries()) {
    await page.getByRole("link").nth(at).click();
    await page.locator(".counter").waitFor();
    expect(await page.title()).toContain(name);
    await page.goBack();
  }
});

testInBrowser(
  "of 2,000 tests, only the first failures are drawn until they are opened",
  async (page) => {
    const sheet = { columns: 80, lines: [{ content: "tea", detail: null }], facts: {} };
    const entries = Array.from({ length: 2000 }, (_, at) => ({
      ...{ title: `test ${at}.`, detail: "1 ms", status: at % 2 ? "failed" : "passed" },
      ...{ message: "Expected", screen: { sheet, marks: [] } },
    }));
    const { page: text } = renderRunPage({
      shard: { index: 1, count: 1 },
      ended: 0,
      took: "1 s",
      entries,
    });
    await openCopy(page, scratchDirectory({ [`${REPORT}/index.html`]: text }));
    expect([await page.locator("li").count(), await page.locator(".grid").count()]).toEqual([
      2000, 20,
    ]);
    await page.getByRole("searchbox").fill("TEST 1999.");
    expect(await page.locator("li:not([hidden])").count()).toBe(1);
    await page.locator("li:not([hidden]) summary").click();
    await page.locator("li:not([hidden]) .grid").getByText("tea").waitFor();
  },
);

test("a page that cannot be written is a warning, and the failure is still told", async () => {
  const cwd = scratchDirectory({
    ".ghostspec": "",
    "a.spec.yml": specText(sh("true"), { a: [{ expect: { exit: 1 } }] }),
  });
  expect(await runTests(cwd)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("FAIL a.spec.yml"),
    stderr: expect.stringContaining("The run's page was not written"),
  });
});
