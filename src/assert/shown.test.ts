import { expect, test } from "vitest";
import "ghostspec/vitest";
import { failureOf, rawApp, shellChild } from "../session/apps.support.js";

const now = { deadline: 0 };
const update = (text) => `\x1b[?2026h${text}\x1b[?2026l`;

const FLASHES = {
  "on the alternate screen": "\x1b[?1049hError\x1b[?1049l",
  "painted over": "\x1b[31mErr\x1b[1mor\x1b[m\rReady",
  "backspaced over": "Error\b\b\b\b\bReady",
  cleared: "Error\r\n\x1b[H\x1b[2J",
  reset: "Error\x1bc",
  "scrolled away": `${"a\r\n".repeat(9)}Error${"\r\nb".repeat(9)}`,
  "wrapped away": `${"a".repeat(500)}Error${"b".repeat(500)}`,
  "scrolled out of its margins": "\x1b[2;3r\x1b[3HError\n\n\n",
  "in an update": `${update("Error")}\x1b[2J${update("\rReady")}`,
};

test.each(Object.entries(FLASHES))("text %s was shown, however it is cut", async (_, output) => {
  const step = Math.ceil(output.length / 40);
  for (let cut = 0; cut < output.length; cut += step) {
    const { session, write } = rawApp(output.slice(0, cut));
    write(output.slice(cut));
    expect(session.screen.includes("Error")).toBe(false);
    await expect(session).toHaveShown("Error", now);
    await expect(expect(session).not.toHaveShown(/Error/)).rejects.toThrow("but it did");
    await session.close();
  }
});

test("text that a synchronized update replaces was never shown", async () => {
  const output = update("Error\rReady");
  for (let cut = 0; cut < output.length; cut++) {
    const { session, write } = rawApp(output.slice(0, cut));
    write(output.slice(cut));
    await expect(session).not.toHaveShown("Error");
    await expect(expect(session).toHaveShown("Error", now)).rejects.toThrow("No frame showed it");
    await session.close();
  }
});

test("the negation gives the frame and the input before it", async () => {
  const session = shellChild(
    "echo Ready; read a; read b; printf '\\033[?1049hError: disk\\033[?1049l'; read c; echo Done",
  );
  await expect(session).toShow("Ready");
  await session.press("Enter");
  await expect(session).not.toHaveShown("Error");
  await session.type("save\n");
  await expect(session).toHaveShown("Error");
  await session.press("Enter");
  await expect(session).toExitWith(0);
  const { message } = await failureOf(expect(session).not.toHaveShown("Error"));
  expect(message).toMatch(/after type\("save\\n"\):.*│Error: disk.*The screen now:.*│Done/s);
});

test("it waits, follows a resize, and does not count hidden text", async () => {
  const { session, write } = rawApp("\x1b[8msecret\x1b[m\r\x1b[K");
  await expect(expect(session).toHaveShown("secret", now)).rejects.toThrow("concealed");
  await expect(expect(session).not.toHaveShown("secret")).rejects.toThrow("but it did");
  await session.resize(100, 6);
  const shown = expect(session).toHaveShown(/^ {60}far$/);
  await new Promise(setImmediate);
  write("\x1b[61Gfar\x1b[2K");
  await shown;
});

test("past its limit, absence is not claimed and the screen still counts", async () => {
  const { session, write } = rawApp("");
  write("\0".repeat(2 ** 23));
  write("last");
  await expect(expect(session).not.toHaveShown("Error")).rejects.toThrow(/cannot be known.*8 MiB/s);
  await expect(session).toHaveShown("last");
});
