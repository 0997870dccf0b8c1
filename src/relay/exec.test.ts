import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, runCli } from "../cli/cli.support.js";
import { ROOT, scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { nodeProgram } from "../scene/scene.support.js";
import "../runners/vitest/index.js";
import { inTerminal } from "./exec.support.js";

testWith(
  "bash",
  "bytes, environment and queries pass unchanged, and are answered once",
  async () => {
    const script = String.raw`stty raw -echo; printf '\033[3;7H\033[6n\033[5n'; IFS= read -rd n reply
    IFS= read -rn1 key; printf 'a\nb\377 %q %q %s %s' "$reply" "$key" "$TERM" "$CI"`;
    const environment = { TERM: "vt220", CI: "mine" };
    await inTerminal(
      ["exec", "--dump", "d", "bash", "-c", script],
      { cwd: scratchDirectory(), environment },
      async (session) => {
        const written = [];
        session.observe({ output: ({ data }) => written.push(data) });
        await session.waitFor((screen) => screen.cursor?.row === 2);
        await session.type("k");
        await session.waitForExit();
        expect(Buffer.concat(written).toString("latin1")).toBe(
          "\x1b[3;7H\x1b[6n\x1b[5na\nb\xff $'\\E[3;7R\\E[0' k vt220 mine",
        );
      },
    );
  },
);

const MESS = String.raw`printf '\033[>1u\033[?1049h\033[>1u\033[?25l\033[?1002h\033[?2004h\033[31m\033(0'`;

test.each([
  ["exits", "exit 3", 3],
  ["is killed inside a sequence", String.raw`printf '\033]0;'; kill -9 $$`, 137],
  ["is ended through ghostspec", "kill -TERM $PPID; read line", 143],
  [
    "traps a signal sent to ghostspec",
    "trap 'exit 7' INT; kill -INT $PPID; while :; do sleep 0.01; done",
    7,
  ],
])("the terminal is restored when the program %s", async (_, ending, status) => {
  const outer = 'before=$(stty -g); "$@"; echo "status $?"; [ "$before" = "$(stty -g)" ]';
  const command = ["sh", "-c", outer, "sh", ...CLI, "--", "sh", "-c", `${MESS}; ${ending}`];
  await inTerminal([], { command, cwd: scratchDirectory() }, async (session) => {
    await expect(session).toExitCleanly();
    await expect(session).toHaveStyle(`status ${status}`, { styled: false });
  });
});

test("Ctrl+C reaches the program, and its signal is ours", () =>
  inTerminal(
    ["--", "sh", "-c", "echo ready; exec cat"],
    { cwd: scratchDirectory() },
    async (session) => {
      await session.waitFor("ready");
      await session.press("Ctrl+c");
      expect(await session.waitForExit()).toEqual({ code: null, signal: "SIGINT" });
    },
  ));

test("without a terminal, piped input and its end arrive, at the configured size", async () => {
  const cwd = scratchDirectory({ ".ghostspec.yml": "terminal: { cols: 33, rows: 11 }" });
  // To a file, since the kernel may echo the input in the middle of what the program prints.
  const { code } = await runCli(["--", "sh", "-c", "{ wc -c; stty size; } > seen"], {
    cwd,
    input: `${"x\n".repeat(50_000)}end`,
  });
  expect([code, readFileSync(join(cwd, "seen"), "utf8").trim()]).toEqual([0, "100003\n11 33"]);
});

test("a channel of the user's own gets frames, and one that cannot start refuses the run", async () => {
  const code = `import { exec, dumpChannel } from "ghostspec/relay";
    const seen = [];
    const mine = { name: "mine", receive: ({ snapshot }) => void seen.push(snapshot.lines[0]) };
    await exec({ command: ["echo", "no"], channels: [dumpChannel({ path: "/dev/null" })] }).catch(({ message }) => console.log(message));
    const status = await exec({ command: ["echo", "hi"], channels: [mine] });
    console.log(JSON.stringify([status.code, seen.at(-1)]));`;
  await inTerminal([], { command: nodeProgram(code), cwd: ROOT, columns: 120 }, async (session) => {
    await expect(session).toExitCleanly();
    expect(session.screen.text).toMatch(
      /"dump" cannot start: .*not a regular file\nhi\n\[0,"hi"\]/,
    );
  });
});
