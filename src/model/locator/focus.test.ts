import { Session } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";
import { screenOf, styled, textsOf } from "./screens.support.js";

/** Frames side by side, each with its number in it. A look is the SGR codes of frame and title. */
function frames(...looks) {
  const line = (draw) => looks.map(([frame, title = frame], at) => draw(frame, title, at)).join("");
  return [
    line((frame, title) => styled(frame, "┌─") + styled(title, "Name") + styled(frame, "─┐")),
    line((frame, _, at) => `${styled(frame, "│")}${at}     ${styled(frame, "│")}`),
    line((frame) => styled(frame, "└──────┘")),
  ];
}
const cursorIn = (at) => `\x1b[2;${8 * at + 3}H\x1b[?25h`;

test.each([
  ["a coloured frame", frames([0], [32], [0])],
  ["a coloured frame, of two", frames([90], [36])],
  ["a brighter grey", frames([90], [97])],
  ["another hue than the rest", frames([34], [33], [34])],
  ["an inverse title", frames([0], [0, 7])],
  ["the cursor", [...frames([31], [32], [34]), cursorIn(1)]],
  ["the cursor and the frame", [...frames([0], [1]), cursorIn(1)]],
  ["double lines", ["┌─┐╔═╗", "│0│║1║", "└─┘╚═╝"]],
])("the focus shows by %s", (_, lines) => {
  const screen = screenOf(lines);
  expect(textsOf(screen.pane().focused())).toEqual(["1"]);
  expect(textsOf(screen.getByText(/\d/).focused())).toEqual(["1"]);
});

test.each([
  ["all are alike", frames([0], [0]), "no frame or title stands out"],
  ["each has a colour", frames([31], [32], [34]), "no frame or title stands out"],
  ["two have two colours", frames([34], [32]), "no frame or title stands out"],
  ["one is dimmed", frames([0], [2], [0]), "no frame or title stands out"],
  ["there is no peer", frames([32]), "no frame or title stands out"],
  ["the signs disagree", [...frames([0], [31], [0]), cursorIn(0)], "holds the cursor"],
])("the focus cannot be told when %s, and even a negated check fails", async (_, lines, why) => {
  await Session.open({ deadline: 100 }, async (session) => {
    session.terminal.stdout.write(`\x1b[?25l${lines.join("\n")}`);
    const focused = session.pane().first().focused();
    await expect(expect(focused).toBeVisible()).rejects.toThrow(why);
    await expect(expect(focused).not.toBeVisible()).rejects.toThrow("cannot be told");
  });
});

test("of nested panes, the focus is in the innermost", () => {
  const inner = frames([0], [32]).map((line) => `${styled(35, "│")}${line}${styled(35, "│")}`);
  const rule = "─".repeat(16);
  const screen = screenOf([styled(35, `┌${rule}┐`), ...inner, styled(35, `└${rule}┘`)]);
  expect(textsOf(screen.pane().focused())).toEqual(["1"]);
});

test.each([
  [`One - ${styled(32, "Two")} - Six`, ["Two"]],
  [`One | ${styled(7, "Two")} | Six`, ["Two"]],
  [`One─${styled(1, "Two")}─Six────`, ["Two"]],
  ["One - Two - Six", ["One", "Two", "Six"]],
  [`One──────${styled(32, "Two")}───`, ["One", "Two"]],
])("of the tabs in %j, %j name the pane", (title, names) => {
  const screen = screenOf([`┌─${title}─┐`, `│${" ".repeat(17)}│`, `└${"─".repeat(17)}┘`]);
  expect(["One", "Two", "Six"].filter((name) => screen.pane(name).count() > 0)).toEqual(names);
});
