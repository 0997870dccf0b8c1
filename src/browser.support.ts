import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { findProgram, testWith } from "./programs.support.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const program = NAMES.find((name) => findProgram(name)) ?? "chromium";
let browser: Promise<Browser> | undefined;

afterAll(async () => (await browser)?.close());

/** A test with a fresh page. Without Chromium it is skipped, but under CI it fails. */
export function testInBrowser(name: string, body: (page: Page) => Promise<void>): void {
  testWith(program, name, async () => {
    browser ??= chromium.launch({
      executablePath: findProgram(program) ?? program,
      args: ["--disable-gpu", "--disable-quic"],
    });
    const page = await (await browser).newPage({ viewport: { width: 1100, height: 700 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(20_000);
    await body(page);
  });
}
