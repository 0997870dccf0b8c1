import { expect, test } from "vitest";
import { TRANSCRIPT_LIMIT, Transcript } from "./index.js";

function read(...chunks) {
  const transcript = new Transcript({});
  for (const chunk of chunks) transcript.write(Buffer.from(chunk));
  transcript.end();
  return transcript.read();
}

test("past the limit a transcript keeps the start, and says that it is not all", () => {
  const silence = Buffer.alloc(TRANSCRIPT_LIMIT - 2, "\r");
  expect(read("a", silence, "b")).toEqual({ text: "b", visible: "b", complete: true });
  expect(read("a", silence, "bc")).toEqual({ text: "b", visible: "b", complete: false });
});
