// Drives a real Inquirer prompt, and prints the screen after each key.
import { select } from "@inquirer/prompts";
import { Session } from "ghostspec";

await Session.open({ columns: 44, rows: 7 }, async (session) => {
  const show = (heading: string): void => {
    console.log(`${heading}\n${session.screen.inspect({ color: process.stdout.isTTY })}\n`);
  };
  const answer = session.attach(({ stdin, stdout }) =>
    select(
      { message: "Pick a drink", choices: ["tea", "coffee", "water"] },
      { input: stdin, output: stdout },
    ),
  );
  await session.step();
  show("At the start");
  for (const key of ["Down", "Enter"]) {
    await session.press(key);
    show(`After ${key}`);
  }
  console.log(`The prompt answered: ${await answer}`);
});
