import { checkbox, input } from "@inquirer/prompts";
import { Session } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";

test("two prompts in a row", async () => {
  await using session = Session.open();
  const order = session.attach(async ({ stdin, stdout }) => {
    const streams = { input: stdin, output: stdout };
    const drink = await input({ message: "Drink" }, streams);
    const extras = await checkbox(
      { message: "Extras", choices: ["milk", "sugar", "ice"] },
      streams,
    );
    return { drink, extras };
  });
  await session.type("tea\n");
  await expect(session).toShow("Extras");
  await session.press("Space", "Down", "Down", "Space", "Enter");
  expect(await order).toEqual({ drink: "tea", extras: ["milk", "ice"] });
});

test("Ctrl+C cancels", async () => {
  await using session = Session.open();
  const answer = session.attach(({ stdin, stdout }) =>
    input({ message: "Drink" }, { input: stdin, output: stdout }),
  );
  await session.press("Ctrl+C");
  await expect(answer).rejects.toThrow("force closed");
});
