import { expect, test } from "vitest";
import { slowTest } from "../programs.support.js";
import { rawApp } from "./apps.support.js";

test("it has what scrolled away, follows a resize, and can be read after the close", async () => {
  const { session, write } = rawApp("ERROR: first\n", { scrollback: 0, columns: 8, rows: 2 });
  write("a\nb\nc\n");
  expect(session.screen.text).not.toContain("ERROR");
  expect(session.transcript).toBe("ERROR: first\na\nb\nc");
  await session.resize(20, 2);
  write("0123456789\rx");
  await session.close();
  expect(session.transcript).toBe("ERROR: first\na\nb\nc\nx123456789");
});

slowTest("where text was lost it throws, and a matcher is told why", () => {
  const { session } = rawApp(`a${"\x1b[65535b".repeat(300)}\nthe end`, { columns: 80 });
  expect(() => session.transcript).toThrow("more than the 64 MiB that a transcript holds");
  expect(session.readTranscript()).toEqual({
    text: expect.stringMatching(/the end$/),
    visible: expect.stringMatching(/the end$/),
    usedAlternate: false,
    overflow: expect.stringContaining("64 MiB"),
  });
});
