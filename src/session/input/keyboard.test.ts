import { expect, test } from "vitest";
import { Session } from "../../index.js";

/** Asks for these Kitty flags, and gives the chunks that it has read. */
function listen(session, flags) {
  const chunks = [];
  session.attach(({ stdin, stdout }) => {
    stdin.setRawMode(true).on("data", (chunk) => chunks.push(String(chunk)));
    stdout.write(`\x1b[>${flags}u`);
  });
  return chunks;
}

test("keys follow the session's keyboard", async () => {
  await using session = Session.open({ keyboard: { layout: "ru", numLock: true } });
  const chunks = listen(session, 5);
  await session.press("Ctrl+c");
  await session.type("cс");
  expect(chunks).toEqual(["\x1b[1089::99;133u", "c", "с"]);
});

test("a key that is held goes down, repeats and comes up", async () => {
  await using session = Session.open();
  listen(session, 11);
  await session.keyDown("Shift");
  await session.keyDown("Left");
  await session.keyDown("Left");
  await session.keyUp("Left");
  await session.keyUp("Shift");
  expect((await session.events()).map(({ key, action }) => `${action} ${key}`)).toEqual([
    "press Shift",
    "press Shift+Left",
    "repeat Shift+Left",
    "release Shift+Left",
    "release Shift",
  ]);
});

test("without the Kitty protocol a held key types again, and its release sends nothing", async () => {
  await using session = Session.open();
  const chunks = listen(session, 0);
  await session.keyDown("w");
  await session.keyDown("w");
  await session.keyUp("w");
  expect(chunks).toEqual(["w", "w"]);
  await expect(session.keyUp("w")).rejects.toThrow('"w" is not down');
});

test.each([
  ["Ctrl+m", "Enter"],
  ["ctrl+I", "Tab"],
  ["Ctrl+[", "Escape"],
])("after %s, a failure says that it is not %s", async (key, other) => {
  await using session = Session.open({ deadline: 0 });
  listen(session, 0);
  await session.press(key);
  await expect(session.waitFor("done")).rejects.toThrow(`Hint: ${key} is not ${other}`);
  expect(session.warnings).toEqual([]);
});
