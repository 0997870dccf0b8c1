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

  testWith(shell, "a fault is a crash wherever it comes in a line", async () => {
    const lines = [
      `${SEGV}; true`,
      `${SEGV} || true`,
      `true && ${SEGV} && true; true`,
      `${SEGV} 2>/dev/null | cat; true`,
      ...(shell === "fish"
        ? [`function f; ${SEGV}; true; end; f`, `if ${SEGV}; true; end`]
        : [`f() { ${SEGV}; true; }; f`, `(${SEGV}; true)`]),
      ...(shell === "bash" ? [`if ${SEGV}; then :; fi; true`] : []),
    ];
    await problemsIn(shell, async (session) => {
      for (const [index, line] of lines.entries()) {
        expect((await session.run(line)).code).toBe(0);
        expect(await session.problems(), line).toHaveLength(index + 1);
      }
      await session.type(`${SEGV}; echo "wai"ting; cat\n`);
      await session.waitFor("waiting");
      expect(await session.problems()).toHaveLength(lines.length + 1);
    });
  });

  testWith(shell, "a fault that was read, or is only told of, is no later line's", async () => {
    const later = shell === "fish" ? "begin; true; end" : "(true); for x in 1; do :; done";
    const found = await problemsIn(shell, async (session) => {
      for (const line of ["true | cat || true", later, "echo 'zsh: segmentation fault  ./a'"]) {
        expect((await session.run(`true; ${SEGV}`)).code).toBe(139);
        await session.run(line);
      }
    });
    expect(found).toEqual([]);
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

for (const shell of ["bash", "zsh"] as const) {
  testWith(shell, `${shell}: watching for faults leaves $?, $_ and a trace as they were`, () =>
    Session.open({ shell, deadline: 30_000 }, async (session) => {
      const codes = shell === "zsh" ? "$pipestatus" : `\${PIPESTATUS[*]}`;
      const line = `set -u; false word; echo $? $_; false | true; echo ${codes}; set -x; : one`;
      expect((await session.run(line)).output).toMatch(/^1 word\n1 0\n\+.* : one\n$/);
    }),
  );
}
