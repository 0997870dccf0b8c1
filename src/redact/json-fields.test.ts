import { expect, test } from "vitest";
import { contexts } from "./contexts.support.js";
import { Redactor } from "./redactor.js";
import { noise } from "./secrets.support.js";

const MASK = "[REDACTED:secret]";

async function masked(value) {
  const redactor = await Redactor.create();
  redactor.learnJson(value, "here");
  return redactor.maskJson(value);
}

/** The object that a context spells out, with or without its outer braces. */
function objectIn(text) {
  for (const whole of [text, `{${text.replace(/,$/, "")}}`]) {
    try {
      const value = JSON.parse(whole);
      if (typeof value === "object") return value;
    } catch {}
  }
}

test("a secret that is masked in JSON text is masked when a tool gives that JSON as a value", async () => {
  const all = contexts().filter(({ text }) => objectIn(text));
  expect(all.length).toBeGreaterThan(20);
  const leaking = [];
  for (const { name, text, secrets } of all) {
    const shown = JSON.stringify(await masked({ output: objectIn(text) }));
    if (secrets.some((secret) => shown.includes(secret))) leaking.push(name);
  }
  expect(leaking).toEqual([]);
});

test.each([
  [{ "x-api-key": [noise(16)] }, { "x-api-key": [MASK] }],
  [{ password: ["a b", ["c"], 1234] }, { password: [MASK, [MASK], MASK] }],
  [
    { db_password: { value: "abc", type: "string" } },
    { db_password: { value: MASK, type: "string" } },
  ],
])("a name tells of what is listed or wrapped under it: case %#", async (value, expected) => {
  expect(await masked(value)).toEqual(expected);
});

test("names and ordinary values beside a telling word are left alone", async () => {
  const value = {
    keys: ["Enter", "Ctrl+c"],
    secrets: ["DB_PASSWORD"],
    token: { type: "string", scopes: ["read"] },
    args: ["token", "create", "deploy"],
    subject: "Fix the token",
    commit: noise(40, 0, "0123456789abcdef"),
  };
  expect(await masked(value)).toEqual(value);
});
