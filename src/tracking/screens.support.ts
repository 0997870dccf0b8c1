import { onTestFinished } from "vitest";
import { TrackedScreen } from "./index.js";

/** A screen that was given this output, and is closed when the test ends. */
export function screenWith(output, width = 20, height = 5) {
  const screen = new TrackedScreen(width, height);
  onTestFinished(() => screen.close());
  screen.write(output);
  return screen;
}

export const idOf = (screen, text) => screen.uniqueRowShowing(text).id;

/** `line 0` and so on, with no line end after the last. */
export const numbered = (count) =>
  Array.from({ length: count }, (_, index) => `line ${index}`).join("\r\n");
