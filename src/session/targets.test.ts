import { expect, test } from "vitest";
import { failureOf, rawApp } from "./apps.support.js";

const PANES = "┌Left──┐┌Right─┐\n│ a.txt││ a.txt│\n└──────┘└──────┘";
const mouseApp = (mode = 1003) => rawApp(`\x1b[?${mode};1006h${PANES}`);

test("a locator says which match to click, hover, drag and scroll at", async () => {
  const { session, chunks } = mouseApp();
  const [left, right] = ["Left", "Right"].map((title) => session.pane(title).getByText("a"));
  await right.click();
  await left.hover();
  await session.scroll("up", { at: right });
  expect(chunks.splice(0)).toEqual([
    "\x1b[<0;11;2M",
    "\x1b[<0;11;2m",
    "\x1b[<35;3;2M",
    "\x1b[<64;11;2M",
  ]);
  await session.drag(left, right);
  expect([chunks[0], chunks.at(-1)]).toEqual(["\x1b[<0;3;2M", "\x1b[<0;11;2m"]);
});

test("an action on several matches sends nothing, and lists them from the spec's line", async () => {
  const { session, chunks } = mouseApp();
  const error = await failureOf(session.getByText("a.txt").click());
  expect(error.message).toContain('pane("Right").getByText("a.txt")');
  expect(error.stack.slice(error.message.length).split("\n")[1]).toContain("targets.test.ts");
  expect(error.details.marks).toHaveLength(2);
  expect(chunks).toEqual([]);
});

test("a wait is for a match in that pane, and names the link that found nothing", async () => {
  const { session, write } = mouseApp();
  write("\x1b[2;3Hb");
  const wanted = session.pane("Right").getByText("b.txt");
  const error = await failureOf(session.waitFor(wanted, { deadline: 0 }));
  expect(error.message).toContain('getByText("b.txt") found nothing');
  const wait = session.waitFor(wanted);
  write("\x1b[2;11Hb");
  await wait;
});

test("hover is refused where the program would never hear of it", async () => {
  await expect(mouseApp(1000).session.hover("Left")).rejects.toThrow("mode 1003");
});
