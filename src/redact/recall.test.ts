import { expect, test } from "vitest";
import { contexts } from "./contexts.support.js";
import { charactersLeft, FORMS } from "./recall.support.js";

test.each(contexts())("no character of a secret is left: $name", async (context) => {
  for (const form of Object.keys(FORMS)) {
    expect([form, await charactersLeft(context, form)]).toEqual([form, 0]);
  }
});
