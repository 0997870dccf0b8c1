import { expect, onTestFinished, test, vi } from "vitest";

test("writing, the exit and a forced close work under fake timers installed first", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { shell } = await import("./child.support.js");
  const child = shell(
    "trap '' HUP TERM; stty raw -echo; sleep 100 & echo ready; sleep 0.05; head -c 200000 | wc -c",
  );
  await child.printed(/ready/);
  await child.pty.write(Buffer.alloc(200_000));
  await child.pty.inputConsumed(30_000);
  expect(await child.exit()).toEqual({ code: 0, signal: null });
  await child.pty.close();
  expect(child.text()).toContain("200000");
  expect(vi.getTimerCount()).toBe(0);
});
