import { expect, test } from "vitest";
import { slowTest } from "../programs.support.js";
import { recorded } from "../recording/dump.support.js";
import { contexts, harmlessTexts } from "./contexts.support.js";
import { createDetector } from "./detector.js";
import { FORMS, leftIn } from "./recall.support.js";
import { redacted } from "./secrets.support.js";

const SEEDS = process.env.SLOW ? 20 : 3;

async function leakingAmong(all) {
  const detect = await createDetector({});
  return all.filter(({ text, secrets }) => {
    const shown = text.split("");
    for (const { start, end } of detect(text)) shown.fill(" ", start, end);
    return secrets.some((secret) =>
      shown.join("").substr(text.indexOf(secret), secret.length).trim(),
    );
  });
}

slowTest(
  "every character of every secret in the corpus is found, whatever its random parts",
  async () => {
    const all = Array.from({ length: SEEDS }, (_, seed) => contexts(seed)).flat();
    expect(all.length).toBeGreaterThan(60 * SEEDS);
    expect(await leakingAmong(all)).toEqual([]);
  },
);

// A rule that is written for one of these spoils the measure. Move them to the corpus first.
test("of the forms that no rule was fitted to, as many leak as the docs say", async () => {
  const fresh = contexts(0, "fresh.txt");
  expect([(await leakingAmong(fresh)).length, fresh.length]).toEqual([8, 60]);
});

slowTest(
  "nothing is found in help, code, logs and hashes, whatever their random parts",
  async () => {
    const detect = await createDetector({});
    const all = Array.from({ length: SEEDS }, (_, seed) => harmlessTexts(seed)).flat();
    expect(all.length).toBeGreaterThan(100 * SEEDS);
    expect(all.filter((text) => detect(text).length > 0)).toEqual([]);
  },
);

// The slow suite takes every context through every form.
test.each(Object.keys(FORMS).map((form, index) => [form, index]))(
  "a secret that is %s is masked",
  async (form, index) => {
    for (const context of contexts().filter((_, at) => at % 24 === index)) {
      expect([context.name, await leftIn(context, form)]).toEqual([
        context.name,
        { characters: 0, findings: [] },
      ]);
    }
  },
);

test("the measure sees a secret that is left", async () => {
  const context = { text: "just plumtree", secrets: ["plumtree"] };
  for (const form of Object.keys(FORMS)) expect((await leftIn(context, form)).characters).toBe(8);
});

test.each([
  "usage: db [--password=PASSWORD] [--token TOKEN] KEY=VALUE,...",
  "password: string",
  "export API_TOKEN=$OTHER_TOKEN",
])("%j is no secret at any stage of being typed", async (text) => {
  const { bytes, snapshots } = recorded([...text], { columns: 80 });
  const result = await redacted(bytes);
  expect([result.redactor.findings, result.snapshots]).toEqual([[], snapshots]);
});
