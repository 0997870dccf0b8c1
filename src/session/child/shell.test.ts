import { readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { failureOf, openSession } from "../apps.support.js";
import { Session } from "../index.js";
import { ShellMarks } from "./shell-marks.js";

describe.each(["bash", "zsh", "fish"])("%s", (shell) => {
  const open = (options = {}) =>
    openSession({ shell, workspace: {}, deadline: 30_000, ...options });
  const shellTest = (name, body) => testWith(shell, name, body);

  shellTest("gives exact output and codes, and shows a fixed prompt", async () => {
    const session = open();
    expect(await session.run("echo hi")).toEqual({ output: "hi\n", code: 0 });
    expect(session.screen.lines.slice(0, 4)).toEqual(["$ echo hi", "hi", "$", ""]);
    for (const [line, output, code] of [
      ["false", "", 1],
      ["true", "", 0],
      ["printf 'no newline'", "no newline", 0],
      ["printf '\\n a \\n\\n'", "\n a \n\n", 0],
      ["sh -c 'echo oops >&2; exit 42'", "oops\n", 42],
      ["printf '1%%\\r\\033[1m100%%\\033[m\\n'", "100%\n", 0],
      ['echo "日本語!é" # a comment', "日本語!é\n", 0],
      ["printf 'a\\033]133;D;0\\007\\033]133;B\\007b\\n'; false", "ab\n", 1],
    ]) {
      expect({ line, ...(await session.run(line)) }).toEqual({ line, output, code });
    }
    expect(session.warnings).toEqual([]);
  });

  shellTest("starts in a workspace when TMPDIR is a relative path", async () => {
    vi.stubEnv("TMPDIR", relative(process.cwd(), scratchDirectory()));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await open().run("echo hi")).toEqual({ output: "hi\n", code: 0 });
  });

  shellTest("the echo of the line is no output", async () => {
    const { output, code } = await open().run("nosuchcommand deployed");
    expect(code).toBe(127);
    expect(output).toContain("nosuchcommand");
    // fish quotes the line in its message.
    if (shell !== "fish") expect(output).not.toContain("deployed");
  });

  shellTest("100,000 lines, with no scrollback", async () => {
    const session = open({ scrollback: 0 });
    const lines = `${Array.from({ length: 100_000 }, (_, index) => index + 1).join("\n")}\n`;
    const { output } = await session.run("seq 100000");
    expect(output === lines).toBe(true);
    expect(session.transcript === `$ seq 100000\n${lines}$`).toBe(true);
  });

  shellTest("a command line that wraps, at any length", async () => {
    const session = open();
    for (const length of [32, 33, 34, 73, 500, 5000]) {
      const text = "x".repeat(length);
      expect(await session.run(`echo ${text}`)).toEqual({ output: `${text}\n`, code: 0 });
    }
  });

  shellTest("Ctrl+C ends the command, and the next one runs", async () => {
    const session = open();
    const running = session.run("sh -c 'echo started; exec sleep 100'");
    await session.waitFor(/^started/);
    await session.press("Ctrl+c");
    const output = shell === "bash" ? "started\n^C\n" : expect.stringMatching(/^started\n\^C\n?$/);
    expect(await running).toEqual({ output, code: 130 });
    expect(await session.run("echo next")).toEqual({ output: "next\n", code: 0 });
  });

  shellTest("a spec answers the command's questions", async () => {
    const session = open();
    const running = session.run('sh -c \'printf "Name? "; read name; echo "hi $name"; exit 3\'');
    await session.waitFor(/^Name\?/);
    await session.type("Ann\n");
    expect(await running).toEqual({ output: "Name? Ann\nhi Ann\n", code: 3 });
  });

  shellTest("lines that were not awaited, or were typed, keep their own results", async () => {
    const session = open();
    const results = await Promise.all(
      ["echo 1", "false", "echo 3"].map((line) => session.run(line)),
    );
    expect(results.map(({ output, code }) => output + code)).toEqual(["1\n0", "1", "3\n0"]);
    session.type("sleep 0.2; false\necho typed ahead\necho left over");
    expect(await session.run("echo mine")).toEqual({ output: "mine\n", code: 0 });
  });

  shellTest(
    "a syntax error fails with the shell's message, and an open quote rejects",
    async () => {
      const session = open();
      const { output, code } = await session.run("echo a )");
      expect(output).toMatch(new RegExp(`^${shell}: .*\\)`));
      expect(code).toBeGreaterThan(0);
      for (const line of ['echo "open', "echo a |", "echo a \\"]) {
        await expect(session.run(line)).rejects.toThrow("The shell wants more after");
      }
      expect(await session.run("echo next")).toEqual({ output: "next\n", code: 0 });
    },
  );

  shellTest("a command outlives its deadline, a resize and a clear", async () => {
    const session = open();
    await session.run("true");
    const error = await failureOf(session.run("cat", { deadline: 1000 }));
    expect(error).toBeInstanceOf(Session.Timeout);
    await session.press("Ctrl+d");
    await session.resize(30, 9);
    expect(await session.run("clear; echo after")).toEqual({ output: "after\n", code: 0 });
  });

  shellTest("exit gives its code, and later lines fail", async () => {
    const session = open();
    expect((await session.run("exit 7")).code).toBe(7);
    await expect(session.run("true")).rejects.toThrow("but the program exited with code 7");
  });

  shellTest(
    "the user's configuration is not read, and nothing of ours reaches a command",
    async () => {
      const home = open({
        workspace: { files: { ".config/fish/config.fish": "echo read" } },
      }).workspace;
      for (const name of [".bashrc", ".zshenv", ".zshrc"])
        writeFileSync(join(home, name), "echo read");
      const session = open({ environment: { HOME: home, XDG_CONFIG_HOME: join(home, ".config") } });
      const { output } = await session.run("env");
      expect(output).not.toMatch(/^(PROMPT_COMMAND|ZDOTDIR|INPUTRC|HISTFILE|PS\d)=/m);
      expect(session.transcript).toMatch(/^\$ env\n/);
      await session.run("exit");
      expect(readdirSync(home).filter((name) => name.includes("history"))).toEqual([]);
    },
  );
});

test("marks are found wherever a chunk ends, and only with the shell's id", () => {
  const output = Buffer.from("é\x1b]133;C;aid=x1\x07\x1b]133;C;aid=x2\x07\x1b]133;D;12;aid=x1\x07");
  for (let cut = 0; cut <= output.length; cut++) {
    const marks = new ShellMarks("x1");
    const first = marks.find(output.subarray(0, cut));
    const second = marks.find(output.subarray(cut)).map((at) => ({ ...at, end: at.end + cut }));
    expect([...first, ...second]).toEqual([
      { mark: { type: "start", trustsReports: false }, end: 17 },
      { mark: { type: "end", code: 12, codes: [12], settingsOff: [] }, end: output.length },
    ]);
  }
});

testWith("bash", "wrong arguments say what is wanted", async () => {
  expect(() => Session.open({ shell: "sh" })).toThrow('"bash", "zsh" or "fish"');
  expect(() => Session.open({ shell: "bash", command: ["ls"] })).toThrow("not both");
  await expect(openSession().run("ls")).rejects.toThrow("opened with a shell");
  const session = openSession({ shell: "bash" });
  await expect(session.run(["ls"])).rejects.toThrow("must be a command");
  await expect(session.run(" ")).rejects.toThrow("must be a command");
  await expect(session.run("a\nb")).rejects.toThrow('read its "\\n" as a key');
  await expect(session.run("ls", 100)).rejects.toThrow(TypeError);
});
