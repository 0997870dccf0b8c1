import fc from "fast-check";
import { expect, test } from "vitest";
import { richTextToPlainText } from "../../index.js";
import { testWith } from "../../programs.support.js";
import { CompositeScene, message, promptScene, shellScene } from "../index.js";
import { echo, off, on, traceOf, withScenes } from "../scene.support.js";

const eventsOf = async (steps, config, settings) =>
  (await traceOf(shellScene(config), steps, settings)).map(({ events }) => events);

test("wrapped commands and output are whole lines, even with a $ at the break", async () => {
  const typed = "echo 123456789012 $HOME";
  const steps = ["$ ", typed, `\n${"word ".repeat(6)}end\n$ `];
  expect(await eventsOf(steps, {}, { columns: 20 })).toEqual([
    [on()],
    [on(typed)],
    [off, echo(`$ ${typed}`), message(`${"word ".repeat(6)}end`), on()],
  ]);
});

test("output that begins with > is not taken for more input", async () => {
  expect((await eventsOf(["$ ", "cat mail\n> quoted\n$ "]))[1]).toEqual([
    off,
    echo("$ cat mail"),
    message("> quoted"),
    on(),
  ]);
});

test("clearing the screen takes no message back, and loses none", async () => {
  const steps = [
    "a\nb\n$ ",
    "x\nold\n",
    "\x1b[H\x1b[2J\x1b[3Jnew\n",
    "$ ",
    "ls",
    "\x1b[H\x1b[2J$ ls",
    "\n\x1b[H\x1b[2Jtop\n$ ",
  ];
  expect((await eventsOf(steps)).slice(2)).toEqual([
    [message("new")],
    [on()],
    [on("ls")],
    [],
    [off, message("top"), on()],
  ]);
});

test("a repaint that reaches into earlier messages repeats nothing above it", async () => {
  const steps = [
    "$ ",
    "x\nkept\na\nb\n",
    "c\nd\n",
    "\x1b[4A\x1b[Jnew",
    "\x1b[H\x1b[2J1\n2\n3\n4\n",
  ];
  expect((await eventsOf(steps)).slice(3)).toEqual([
    [message("new")],
    [message("1", "2", "3", "4")],
  ]);
});

test("a history search is not a command, and an overwritten prompt repeats nothing", async () => {
  const steps = ["old\n$ ", "\r(reverse-i-search)`l': ls", "\r\x1b[K$ ls", "\r\x1b[Kgone\n$ "];
  expect(await eventsOf(steps)).toEqual([[on()], [], [on("ls")], [off, message("gone"), on()]]);
});

test("an erased progress line is taken back", async () => {
  expect((await eventsOf(["$ ", "x\n5%", "\r\x1b[K", "ok\n$ "])).slice(2)).toEqual([
    [{ type: "last_message_updated", content: null }],
    [message("ok"), on()],
  ]);
});

test("a hidden cursor at the prompt is not a command", async () => {
  expect(await eventsOf(["$ a", "\x1b[?25l", "b\x1b[?25h"])).toEqual([[on("a")], [], [on("ab")]]);
});

test("a prompt pattern may include its space, and take a continuation", async () => {
  const config = { prompt: "^>>> ", continuation: "^\\.\\.\\. " };
  expect(await eventsOf([">>> ", "if x:\n... ", "  y\n... ", "\n1\n>>> "], config)).toEqual([
    [on()],
    [on("if x:\n")],
    [on("if x:\n  y\n")],
    [off, echo(">>> if x:", "...   y", "..."), message("1"), on()],
  ]);
});

test("a bad pattern is an error that names the option", () => {
  expect(() => shellScene({ promptPrefix: "(" })).toThrow(/promptPrefix of the shell scene, "\("/);
});

test("each line of output is reported once, wherever the snapshots fall", async () => {
  const lines = fc.array(fc.stringMatching(/^[a-z][a-z ]{0,45}[a-z]$/), {
    minLength: 1,
    maxLength: 20,
  });
  await fc.assert(
    fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (printed, size) => {
      const chunks = `${printed.join("\n")}\n$ `.match(new RegExp(`[^]{1,${size}}`, "g"));
      const messages = [];
      for (const event of (
        await eventsOf(["$ ", "x\n", ...chunks], {}, { columns: 20, rows: 5 })
      ).flat()) {
        if (event.type === "last_message_updated") messages.pop();
        if (event.content && !event.echo) messages.push(event.content);
      }
      expect(messages.flat()).toEqual(printed);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("output around a question is kept, and comes in order", async () => {
  const scenes = new CompositeScene([shellScene(), promptScene()]);
  const trace = await traceOf(scenes, ["$ ", "go\nplan\nOK? [y/n] ", "y\nworking\n", "done\n$ "]);
  expect(trace.slice(1)).toMatchObject([
    {
      events: [
        off,
        echo("$ go"),
        message("plan"),
        { question: "OK?" },
        { state: "prompt(question)" },
      ],
    },
    { events: [message("OK? [y/n] y", "working"), { state: "shell(running)" }] },
    { events: [message("done"), on(), { state: "shell(idle)" }] },
  ]);
});

test("a resize while another scene is active repeats nothing", async () => {
  const scenes = new CompositeScene([shellScene(), promptScene()]);
  const long = "x".repeat(50);
  const trace = await traceOf(scenes, ["$ ", `go\n${long}\nOK? [y/n] `, [20, 20], "y\n$ "]);
  expect(trace[3].events).toMatchObject([message("OK? [y/n] y"), on(), {}]);
});

for (const [shell, ...flags] of [
  ["bash", "--norc", "--noprofile"],
  ["zsh", "-f"],
]) {
  testWith(shell, `${shell} runs a command that is given as an answer`, () =>
    withScenes(
      { command: [shell, ...flags], environment: { PS1: "$ ", HISTFILE: "" }, columns: 30 },
      async (scenes) => {
        const command = `echo ${"long ".repeat(8)}$((6 * 7))`;
        await scenes.waitFor("input_changed");
        await scenes.answer({ type: "text", content: command });
        const first = await scenes.waitFor("message_created");
        expect([first.echo, first.content.map(richTextToPlainText)]).toEqual([
          true,
          [`$ ${command}`],
        ]);
        expect(await scenes.waitFor("message_created", { matching: "42" })).toEqual(
          message(`${"long ".repeat(8)}42`),
        );
        await expect(scenes.answer({ type: "select", index: 0 })).rejects.toThrow(
          "no question is pending",
        );
      },
    ),
  );
}
