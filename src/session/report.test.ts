import { expect, test } from "vitest";
import { failureOf, rawApp, shellChild } from "./apps.support.js";

test("a failure shows the end of a piped stderr, as text", async () => {
  const session = shellChild("seq 11 >&2; printf '\\033[2Jno such file\\n' >&2", {
    stderr: "pipe",
  });
  const { message } = await failureOf(session.waitFor("done"));
  expect(message).toMatch(/Stderr, the last 10 of 12 lines:\n {2}3\n/);
  expect(message).toContain("[2Jno such file\nLast inputs");
  expect(message).not.toContain("\x1b");
});

test("a sentence that the program wrapped gets a hint, and an absent one does not", async () => {
  const { session } = rawApp("the quick brown\nfox jumps");
  const failure = (text) => failureOf(session.waitFor(text, { deadline: 0 }));
  expect((await failure("brown fox")).message).toContain("getByText finds it");
  expect((await failure("brown dog")).message).not.toContain("getByText");
});
