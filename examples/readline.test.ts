import { createInterface } from "node:readline/promises";
import { Session, type Terminal } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";

async function greet({ stdin, stdout }: Terminal) {
  const lines = createInterface({ input: stdin, output: stdout });
  const name = await lines.question("Name: ");
  lines.close();
  stdout.write(`Hello, ${name}!\n`);
}

test("the line can be edited before it is sent", async () => {
  await using session = Session.open();
  session.attach(greet);
  await session.type("world");
  await session.press("Home");
  await expect(session).toHaveCursorAt(0, 6);
  await session.type("wide \n");
  await expect(session).toShowLine(1, "Hello, wide world!");
  await expect(session).toExitCleanly();
});
