import { describe, expect, test } from "vitest";
import { Session, type ShellName } from "../index.js";
import { testWith } from "../programs.support.js";

const SEGV = "sh -c 'kill -SEGV $$'";

/** Each problem in turn, as its check and its message. */
async function problemsIn(shell: ShellName, spec: (session: Session) => Promise<unknown>) {
  const session = Session.open({ shell, workspace: {}, deadline: 30_000 });
  try {
    await spec(session);
    return (await session.problems()).map(({ check, message }) => `${check}: ${message}`);
  } finally {
    await session.abort();
  }
}

describe.each<ShellName>(["bash", "zsh", "fish"])("%s", (shell) => {
  testWith(shell, "a fault signal is a crash, until the spec reads the code", async () => {
    const found = await problemsIn(shell, async (session) => {
      await session.run("false");
      expect((await session.run(SEGV)).code).toBe(139);
      await session.type("\n");
      await session.run("sh -c 'kill -TERM $$'");
      expect(await session.problems()).toEqual([]);
      await session.type("sh -c 'kill -ABRT $$'\n");
      await session.run(`${SEGV} | cat`);
    });
    expect(found).toEqual([
      "crash: A command in the shell was ended by SIGABRT",
      "crash: A command in the shell was ended by SIGSEGV",
    ]);
  });

  testWith(shell, "a job answers for what it left, and for no more", async () => {
    const found = await problemsIn(shell, async (session) => {
      await session.run("printf '\\033[?1049h\\033[?1049l'");
      await session.run("printf '\\033[?7l'");
      await session.run("echo innocent");
      await session.run("sh -c 'printf \"\\033[?1000h\"; kill -STOP $$'");
    });
    expect(found).toEqual([
      "restore: A command in the shell left on: no autowrap",
      "restore: A command in the shell left on: mouse reporting (click)",
    ]);
  });

  testWith(shell, "the shell's own exit repeats the last code, and is no crash", async () => {
    const found = await problemsIn(shell, async (session) => {
      await session.run("false");
      await session.press("Ctrl+d");
      await session.waitForExit();
    });
    expect(found).toEqual([]);
  });
});

for (const shell of ["bash", "zsh"] as const) {
  testWith(
    shell,
    `${shell}: a job that leaves no echo is seen before the editor starts`,
    async () => {
      expect(await problemsIn(shell, (session) => session.run("stty -echo"))).toEqual([
        "restore: A command in the shell left on: no echo (stty -echo)",
      ]);
    },
  );
}

test("the prompt leaves bash's $? and PIPESTATUS to the next line", async () => {
  await Session.open({ shell: "bash" }, async (session) => {
    await session.run("(exit 3) | false");
    expect((await session.run("echo $? $PIPESTATUS")).output).toBe("1 3\n");
  });
});
