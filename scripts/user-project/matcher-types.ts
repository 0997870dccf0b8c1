// biome-ignore-all lint/correctness/noUndeclaredVariables: each runner puts its own `expect` before this
import { Session } from "ghostspec";

const session = Session.open();
export const waits: Promise<void>[] = [
  expect(session).toShow("tea"),
  expect(session).not.toHaveStyle("tea", { foreground: "green" }),
  expect(session.pane("Menu")).toHaveStyle({ bold: true }),
];
export const atOnce: undefined = expect(session.screen).toMatchScreen({ mask: "tea" });
// @ts-expect-error: a count is a number
expect(session.pane()).toHaveCount("2");
