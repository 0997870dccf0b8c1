// Runs what the README shows.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../src/files.support.js";

const readme = readFileSync(join(ROOT, "README.md"), "utf8");
const block = (language) => new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, "ms").exec(readme)[1];

/** Inside the checkout, so that the block finds its imports. */
function load(name, source) {
  const directory = join(ROOT, ".ghostspec/readme");
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, `${name}.ts`), source);
  return import(join(directory, `${name}.ts`));
}

describe("the spec", () => load("spec", block("ts")));

test("the failure is what the spec gives when it expects the other option", async () => {
  const { default: spec } = await load(
    "wrong",
    block("ts")
      .replace('toHaveText("coffee")', 'toHaveText("tea")')
      .replace('test("picks coffee", ', "export default ("),
  );
  await expect(spec()).rejects.toHaveProperty("message", block("text"));
});
