import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createDetector } from "../../src/redact/detector.js";
import { mutate, pick } from "./mutate.js";
import type { Target } from "./targets.js";

/** In two halves, so that a scanner does not take this file for a leak. */
const TOKEN = ["ghp", "x7Kq2Lm9Zt4Bv8Nc1Rw6Yh3Js5Df0Gp7Ue2A"].join("_");

const seeds = readFileSync("fixtures/redaction/contexts.txt", "utf8")
  .split(/^=== .*\n/m)
  .map((context) => Buffer.from(context.replace(/«[^»]*»/g, "Zq7.xK(2m)Vw9pLt4Rb8")));
const detect = await createDetector({ homes: ["/home/user"] });

/** Every find lies in the text, and no text before a token hides any of it from the rules. */
export const redactionTarget: Target = {
  make: (random) => mutate(random, pick(random, seeds), seeds),
  run(input) {
    const text = `${input} ${TOKEN}`;
    const shown = text.split("");
    for (const { start, end } of detect(text)) {
      assert.ok(Number.isInteger(start) && start >= 0 && start < end && end <= text.length);
      shown.fill("", start, end);
    }
    assert.equal(shown.slice(-TOKEN.length).join(""), "");
  },
};
