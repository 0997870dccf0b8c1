import { isCancel, select } from "@clack/prompts";
import { Session, type Terminal } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";

const pickLanguage = ({ stdin, stdout }: Terminal) =>
  select({
    message: "Language",
    options: [{ value: "TypeScript" }, { value: "Zig" }],
    input: stdin,
    output: stdout,
  });

test("arrows move the selection", async () => {
  await using session = Session.open();
  const answer = session.attach(pickLanguage);
  await session.press("Down");
  await expect(session).toShow("● Zig");
  await session.press("Enter");
  expect(await answer).toBe("Zig");
});

test("Escape cancels, and the cursor comes back", async () => {
  await using session = Session.open();
  const answer = session.attach(pickLanguage);
  await session.press("Escape");
  expect(isCancel(await answer)).toBe(true);
  await expect(session).toExitCleanly();
});
