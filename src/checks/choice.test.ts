import { expect, test } from "vitest";
import { Session } from "../index.js";
import { CHECK_NAMES, type ChecksOption, chooseChecks } from "./index.js";

const namesOf = (option?: ChecksOption): string[] => chooseChecks(option).map(({ name }) => name);

test('"all" turns every check on, and a map changes only those that it names', () => {
  expect(namesOf("all")).toEqual(CHECK_NAMES);
  expect(namesOf({ crash: true })).toContain("crash");
  expect(namesOf({ crash: false })).toEqual(namesOf().filter((name) => name !== "crash"));
});

test.each([
  [false, 'checks must be "all" or an object such as { crash: false }, not false'],
  [null, 'checks must be "all" or an object such as { crash: false }, not null'],
  [["crash"], "not an array"],
  [{ crush: false }, 'checks has no option "crush". Did you mean "crash"?'],
  [{ crash: "no" }, 'checks.crash must be true or false, not "no"'],
  [{ crash: {} }, "checks.crash must be true or false, not an object"],
])("checks: %j is refused", (checks, message) => {
  expect(() => Session.open({ checks: checks as ChecksOption })).toThrow(message);
});

test("a problem is listed, and still fails the close", async () => {
  const command = ["sh", "-c", "echo Ready; read _; exit 3"];
  const session = Session.open({ command, checks: { crash: true } });
  await session.waitFor("Ready");
  expect(await session.problems()).toEqual([]);
  await session.press("Enter");
  const [problem, ...others] = await session.problems();
  expect(problem).toMatchObject({ check: "crash", input: 'press("Enter")', marks: [] });
  expect(others).toEqual([]);
  await expect(session.close()).rejects.toThrow(/^The crash check failed.*Last inputs:/s);
  expect(problem?.screen.text).toContain("Ready");
});
