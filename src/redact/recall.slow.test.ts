import { expect, test } from "vitest";
import { contexts } from "./contexts.support.js";
import { FORMS, leftIn } from "./recall.support.js";

test.each(contexts())("no character of a secret is left in any form: $name", async (context) => {
  for (const form of Object.keys(FORMS)) {
    expect([form, await leftIn(context, form)]).toEqual([form, { characters: 0, findings: [] }]);
  }
});
