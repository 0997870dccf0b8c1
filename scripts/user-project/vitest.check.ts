import { Session } from "ghostspec";
import { attachInk } from "ghostspec/ink";
import { Text } from "ink";
import { createElement } from "react";
import { expect, test } from "vitest";
import "ghostspec/vitest";

test("an Ink app in memory", () =>
  Session.open({}, async (session) => {
    attachInk(session, createElement(Text, { bold: true }, "hello"));
    const waiting: Promise<void> = expect(session).toHaveStyle("hello", { bold: true });
    await waiting;
    // @ts-expect-error: the matchers are typed
    expect(() => expect(session.screen).toShow(1)).toThrow();
  }));

test("a command, which finds the packaged terminfo", () =>
  Session.open({ command: ["tput", "colors"], deadline: 30_000 }, async (session) => {
    await expect(session).toExitCleanly();
    expect(session.screen).toShowLine(0, "256");
  }));
