// Each check is run on a right program and on a wrong one, which the whole screen cannot tell apart.
import { Session } from "ghostspec";
import { expect, test } from "vitest";
import "ghostspec/vitest";
import { testWith } from "../../programs.support.js";

const SOON = { deadline: 200 };

function showing(lines, body) {
  return Session.open({ columns: 40, rows: 8 }, (session) => {
    session.terminal.stdout.write(lines.join("\n"));
    return body(session);
  });
}

test("a file is selected only if its own pane draws it so", async () => {
  const screen = (alpha, beta) => [
    "┌─Files─────┐┌─Diff──────┐",
    `│\x1b[${alpha}malpha.txt\x1b[0m  ││\x1b[1mbeta.txt\x1b[0m   │`,
    `│\x1b[${beta}mbeta.txt\x1b[0m   ││           │`,
    "└───────────┘└───────────┘",
  ];
  const check = async (session) => {
    await expect(session).toHaveStyle("beta.txt", { bold: true });
    await expect(session.pane("Files").getByText("beta.txt")).toHaveStyle({ bold: true }, SOON);
    await expect(session.pane("Files").highlighted()).toHaveText("beta.txt", SOON);
  };
  await showing(screen(0, "1;44"), check);
  await expect(showing(screen("1;44", 0), check)).rejects.toThrow("bold false");
});

test("an error that has scrolled away was still printed", async () => {
  const check = (first) =>
    Session.open(
      { command: ["sh", "-c", `echo ${first}; seq 500`], scrollback: 0 },
      async (session) => {
        await expect(session).toExitWith(0);
        await expect(session).not.toShow("ERROR");
        await expect(session).not.toHavePrinted("ERROR", SOON);
      },
    );
  await check("fine");
  await expect(check("ERROR")).rejects.toThrow("ERROR");
});

testWith("bash", "the echo of a command is not its output", async () => {
  const check = (line) =>
    Session.open({ shell: "bash" }, async (session) => {
      await session.run(line);
      await expect(session).toShow("deployed", { deadline: 0 });
    });
  await check("echo deployed");
  await expect(check("nosuchcmd deployed")).rejects.toThrow("only the echo");
});

test("a click lands on the text in the pane that is named, or nowhere", async () => {
  const screen = (file) => [
    "\x1b[?1000;1006h┌─Diff──────┐┌─Files─────┐",
    `│alpha.txt  ││${file}  │`,
    "└───────────┘└───────────┘",
  ];
  const check = async (session) => {
    session.deadline = SOON.deadline;
    await session.pane("Files").getByText("alpha.txt").click();
    expect((await session.events())[0]).toMatchObject({ row: 1, column: 14 });
  };
  await showing(screen("alpha.txt"), check);
  await expect(showing(screen("gamma.txt"), check)).rejects.toThrow("It is elsewhere");
});

test("a wrapped sentence matches, but not one made of two panes", async () => {
  const screen = (left, right) => [
    "┌──────────┐┌──────────┐",
    "│ Nothing  ││ All was  │",
    `│ ${left.padEnd(9)}││ ${right.padEnd(9)}│`,
    "└──────────┘└──────────┘",
  ];
  const check = (session) => expect(session.getByText("All was saved.")).toBeVisible(SOON);
  await showing(screen("was lost.", "saved."), check);
  await expect(showing(screen("saved.", "lost."), check)).rejects.toThrow("found nothing");
});

test("a negated check in a pane that is not there fails", async () => {
  const check = (session) => expect(session.pane("Log").getByText("ERROR")).not.toBeVisible(SOON);
  await showing(["┌─Log─┐", "│fine │", "└─────┘"], check);
  await expect(showing(["crashed"], check)).rejects.toThrow('pane("Log") found nothing');
});
