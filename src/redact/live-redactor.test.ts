import { expect, test } from "vitest";
import { recorded } from "../recording/dump.support.js";
import { LiveRedactor } from "./live-redactor.js";
import { linesOf, noise, TOKENS } from "./secrets.support.js";

const screenOf = (text) => recorded([text], { columns: 20, rows: 4 }).snapshots[0];

test("a secret that one reply names is masked in the later ones", async () => {
  const redactor = await LiveRedactor.create();
  const secret = noise(14);
  expect(redactor.text(`PASSWORD=${secret}`)).toBe("PASSWORD=[REDACTED:secret]");
  expect(redactor.json({ typed: secret })).toEqual({ typed: "[REDACTED:secret]" });
  expect(linesOf(redactor.screen(screenOf(`> ${secret}`)))).toEqual(["> [REDACTED:sec]"]);
});

test("a token that a screen wraps is masked in its cells", async () => {
  const redactor = await LiveRedactor.create();
  const lines = linesOf(redactor.screen(screenOf(`a ${TOKENS.github()} b`)));
  expect(lines).toEqual(["a [REDACTED:github-]", "[REDACTED:github-to]", "** b"]);
});

test("a password that only the command before it tells is masked in a list of arguments", async () => {
  const redactor = await LiveRedactor.create();
  expect(redactor.json(["redis-cli", "-a", "q w", "ping"])).toEqual([
    "redis-cli",
    "-a",
    "[REDACTED:password]",
    "ping",
  ]);
  expect(redactor.json({ name: "DB_PASSWORD", value: "qw" }).value).toBe("[REDACTED:secret]");
});
