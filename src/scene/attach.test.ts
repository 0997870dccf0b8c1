import { expect, onTestFinished, test, vi } from "vitest";
import { Session } from "../index.js";
import { attachScenes, promptScene } from "./index.js";
import { withScenes } from "./scene.support.js";

test("a wait that fails names the event, and shows the screen and the last events", () =>
  withScenes({}, async (scenes, session) => {
    session.terminal.stdout.write("Go on? [y/n] ");
    await scenes.waitFor("question_created");
    const error = await scenes
      .waitFor("question_created", { matching: /Stop/, deadline: 1 })
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Session.Timeout);
    expect(error.message).toMatch(
      /^Expected the event question_created with \/Stop\/, and timed out/,
    );
    expect(error.message).toMatch(
      /│Go on\? \[y\/n\].*Last events:\n {2}question_created "Go on\?"/s,
    );
    await expect(scenes.waitFor("question")).rejects.toThrow("not an event type");
  }));

test("a question dies with its program", () =>
  withScenes({ command: ["printf", "Go on? [y/n] "] }, async (scenes, session) => {
    await scenes.waitFor("question_created");
    await session.waitForExit();
    expect(scenes.pending).toBeNull();
    await expect(scenes.answer({ type: "select", index: 0 })).rejects.toThrow("has ended");
  }));

test("a frame that is still being painted is not read", () =>
  withScenes({}, async (scenes, session) => {
    session.terminal.stdout.write("\x1b[?2026hHalf? [y/n] ");
    await expect(scenes.waitFor("question_created", { deadline: 40 })).rejects.toThrow("timed out");
    session.terminal.stdout.write("\rWhole? [y/n] \x1b[?2026l");
    expect(await scenes.waitFor("question_created")).toMatchObject({ question: "Whole?" });
  }));

test("scenes attached late, under fake timers, see the screen, and a bad one is a warning", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return Session.open({}, async (session) => {
    session.terminal.stdout.write("Go on? [y/n] ");
    const bad = {
      name: "bad",
      priority: 0,
      state: null,
      detect: () => null.x,
      continue: () => null,
    };
    const scenes = attachScenes(session, [bad, promptScene()]);
    await scenes.waitFor("question_created");
    expect(session.warnings).toEqual([expect.stringContaining('Scene "bad" failed')]);
  });
});

test("answers wait their turn, and Enter suits the keyboard protocol", () =>
  withScenes({}, async (scenes, session) => {
    const received = [];
    session.attach(({ stdin, stdout }) => {
      stdin.setRawMode(true);
      stdout.write("\x1b[>8uFirst? [yes/no] ");
      stdin.on("data", (data) => {
        received.push(String(data));
        if (data[0] === 0x1b) stdout.write("\nSecond? [no/yes] ");
      });
    });
    await Promise.all([0, 0].map((index) => scenes.answer({ type: "select", index })));
    expect(received).toEqual(["yes", "\x1b[13u", "no", "\x1b[13u"]);
  }));
