import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { installIn, runVitest } from "../project.support.js";

const SPEC = `import { afterEach, expect, test } from "vitest";
import { Session } from "ghostspec";
import "ghostspec/vitest";

const tidy = [];
afterEach(() => tidy.pop()?.close());
const showing = (text) => {
  const session = Session.open();
  session.terminal.stdout.write(text);
  return session;
};

test("forgets to await", () => {
  Session.open({}, (session) => session.waitFor("never", { deadline: Infinity }));
});
test("is cut off in a wait", { timeout: 300 }, async () => {
  await expect(showing("hello")).toShow("helo", { deadline: Infinity }); // line 17
});
test("hangs elsewhere", { timeout: 300 }, async () => {
  tidy.push(showing("Name: bob"));
  await new Promise(() => {});
});
test("compares screens", () => {
  expect(showing("one").screen).toEqual(showing("two").screen);
});
test("stores nothing yet", () => expect(showing("")).toMatchScreen({ deadline: 1 }));
test("forgets to await a setup", () => void Session.open({ setup: "true" }, () => {}));
test("leaves a held session open", () => void showing("fine"));
`;

test("a test's end explains itself, with traces off too", async () => {
  const directory = scratchDirectory({ "a.test.js": SPEC, "package.json": '{"type":"module"}' });
  installIn(directory);
  const { tests, output } = await runVitest(directory, [], { GHOSTSPEC_TRACES: "off" });
  const failure = (name) => tests[name].failureMessages.join("\n");

  expect(failure("forgets to await a setup")).toContain("Put `await` before it");
  expect(failure("forgets to await")).toContain("Put `await` before it");
  expect(failure("is cut off in a wait")).toMatch(
    /timed out in 300ms\.\n\nExpected the screen to show "helo".*│hello.*a\.test\.js:17/s,
  );
  expect(failure("hangs elsewhere")).toMatch(/timed out in 300ms.*│Name: bob/s);
  expect(output).toMatch(/^- +0 │two +│\n\+ +0 │one +│$/m);
  expect(failure("stores nothing yet")).toContain("The program has written nothing");
  expect(tests["leaves a held session open"].status).toBe("passed");
});
