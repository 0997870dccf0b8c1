import { expect, test } from "vitest";
import { slowTest } from "../programs.support.js";
import "ghostspec/vitest";
import { rawApp, shellChild } from "../session/apps.support.js";
import { Session } from "../session/index.js";

test("toHavePrinted finds what has scrolled away, negated too", () =>
  Session.open(
    { command: ["sh", "-c", "echo ERROR: no; seq 5000"], scrollback: 0 },
    async (session) => {
      await expect(session).toHavePrinted(/^5000$/);
      await expect(session).not.toShow("ERROR");
      await expect(session).toHavePrinted("ERROR: no\n1\n");
      await expect(session).not.toHavePrinted("5001");
      await expect(expect(session).not.toHavePrinted("ERROR")).rejects.toThrow(
        "It is on line 1 of the transcript: ERROR: no",
      );
      await expect(expect(session).toHavePrinted("5001")).rejects.toThrow(
        /not in the 5001 lines.*│5000/s,
      );
    },
  ));

test("toHavePrinted says when the text is on the alternate screen", async () => {
  const { session } = rawApp("\x1b[?1049hmenu");
  await expect(expect(session).toHavePrinted("menu", { deadline: 1 })).rejects.toThrow(
    "Use toShow",
  );
});

test("toHavePrinted sees the last write of a flood, though it rests between searches", async () => {
  const { session, write } = rawApp("");
  const printed = expect(session).toHavePrinted("the end", { deadline: 30_000 });
  for (let count = 0; count < 20; count++) {
    write(`${"noise ".repeat(10)}\r\n`.repeat(2000));
    await session.step();
  }
  write("the end");
  await printed;
});

slowTest("past the transcript's limit, absence is not claimed", async () => {
  const { session, write } = rawApp("");
  const megabyte = "\0".repeat(2 ** 20);
  for (let count = 0; count < 65; count++) write(megabyte);
  await expect(expect(session).not.toHavePrinted("ERROR")).rejects.toThrow(
    /cannot be known.*64 MiB/s,
  );
});

test("not.toHavePrinted reads each frame of the alternate screen, and no erased line of the primary", async () => {
  const { session, write } = rawApp("Loading\r\x1b[K\x1b[?1049hError\r\x1b[Kmenu");
  await expect(session).not.toHavePrinted("Loading");
  for (const text of ["Error", "menu"])
    await expect(expect(session).not.toHavePrinted(text)).rejects.toThrow("alternate screen");
  write("\0".repeat(9 * 2 ** 20));
  await expect(expect(session).not.toHavePrinted("WARNING")).rejects.toThrow(
    /cannot be known.*8 MiB/s,
  );
});

test("toExitWith tells codes from signals, and shows the screen", async () => {
  const failed = shellChild("echo oops; exit 3");
  await expect(failed).toExitWith(3);
  await expect(failed).not.toExitWith(0);
  await expect(expect(failed).toExitWith("SIGINT")).rejects.toThrow(
    /to be ended by SIGINT, but it exited with code 3.*│oops/s,
  );
  const killed = shellChild("kill -TERM $$");
  await expect(killed).toExitWith("SIGTERM");
  await expect(expect(killed).toExitWith(0)).rejects.toThrow("but it was ended by SIGTERM");
  await expect(expect(shellChild("read x")).not.toExitWith(0, { deadline: 1 })).rejects.toThrow(
    "timed out",
  );
  for (const wrong of ["0", "TERM", 256, undefined]) {
    expect(() => expect(failed).not.toExitWith(wrong)).toThrow(TypeError);
  }
});
