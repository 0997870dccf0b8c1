import { describe, expect, test } from "vitest";
import { message, pagerScene, promptScene, shellScene } from "../index.js";
import { echo, off, on, options, traceFixture, updated } from "../scene.support.js";

const entry =
  (state, firm = true) =>
  (...events) => ({ state, firm, events });
const nothing = entry(null, false);

describe("shell", () => {
  const idle = entry("shell(idle)");
  const running = entry("shell(running)", false);
  const traces = (name, expected, config) =>
    test(name, async () =>
      expect(await traceFixture(shellScene(config), `shell/${name}`)).toEqual(expected),
    );

  for (const [shell, more] of [
    ["bash", ">"],
    ["zsh", "for>"],
  ]) {
    traces(`${shell}-command`, [
      idle(on()),
      idle(on("echo hello")),
      idle(off, echo("$ echo hello"), message("hello"), on()),
    ]);
    traces(`${shell}-multiline`, [
      idle(on()),
      idle(on("for n in 1 2\n")),
      idle(on("for n in 1 2\ndo echo $n\n")),
      idle(
        off,
        echo("$ for n in 1 2", `${more} do echo $n`, `${more} done`),
        message("1", "2"),
        on(),
      ),
    ]);
    traces(
      `${shell}-prefix`,
      [
        idle(on()),
        running(off, echo("% printf 'a\\n%% '; read; echo b"), message("a", "%")),
        idle(message("b"), on()),
      ],
      { prompt: "^%", promptPrefix: "^\\[demo\\]$" },
    );
  }
  traces("zsh-decorations", [
    idle(on()),
    idle(on("printf hi")),
    idle(off, echo(`${"$ printf hi".padEnd(35)}main`), message("hi"), on()),
  ]);
  traces("progress", [
    idle(on()),
    running(
      off,
      echo("$ for n in 10 50 100; do read -s; printf '\\r%s%%' $n; done; echo; echo ok"),
      message("10%"),
    ),
    running(updated("50%")),
    idle(updated("100%"), message("ok"), on()),
  ]);
  // Eight rows and two of scrollback hold the prompt and the last nine numbers.
  traces("overflow", [
    idle(on()),
    idle(off, message(..."12 13 14 15 16 17 18 19 20".split(" ")), on()),
    idle(off, echo("$ echo next"), message("next"), on()),
  ]);
  traces("alternate", [
    idle(on()),
    running(off),
    entry("shell(idle)", false)(echo("$ seq 30 | less; echo after"), message("after"), on()),
  ]);
  traces("resize", [
    idle(on()),
    idle(on()),
    running(off, echo("$ printf '%025d\\n' 1; read -s; echo end"), message("1".padStart(25, "0"))),
    idle(message("end"), on()),
  ]);
});

describe("pager", () => {
  const [viewing, typing, end] = ["viewing", "input", "end"].map((state) =>
    entry(`pager(${state})`),
  );
  const traces = (name, expected) =>
    test(name, async () => expect(await traceFixture(pagerScene(), name)).toEqual(expected));

  traces("pager/less", [
    viewing(message("1", "2", "3")),
    viewing(updated("4", "5", "6")),
    typing(on("/7")),
    viewing(updated("7", "8", "9"), off),
    end(updated("8", "9", "10")),
    nothing(),
  ]);
  traces("pager/git-log", [
    viewing(message("Continue? [y/N]", "", "1) one")),
    end(updated("2) two")),
    nothing(),
  ]);
});

describe("prompt", () => {
  const asking = entry("prompt(question)");
  const asked = (question, labels, selected) => ({
    type: "question_created",
    question,
    options: options(...labels),
    selected,
  });
  const indicator = (active, text) => ({ type: "indicator_changed", active, text });
  const traces = (name, expected) =>
    test(name, async () =>
      expect(await traceFixture(promptScene(), `prompt/${name}`)).toEqual(expected),
    );
  const YES_NO = ["Yes", "No"];

  traces("rm", [asking(asked("rm: remove regular file 'notes'?", YES_NO)), asking(), nothing()]);
  const hunk = asking(asked("(1/1) Stage this hunk?", [...YES_NO, ..."qade?"]));
  traces("git-add", [hunk, hunk, nothing()]);
  traces("select", [asking(asked("Drink:", ["tea", "coffee"])), nothing()]);
  traces("erased", [nothing(), asking(asked("Retry?", YES_NO, 0)), nothing()]);
  traces("permission", [
    entry("prompt(permission)")({
      type: "permission_required",
      command: "echo ... /",
      description: "< echo ... / > ?",
      options: options(...YES_NO),
    }),
    nothing(),
  ]);
  traces("inquirer", [
    asking({
      ...asked("Drink?", [], 0),
      options: [{ label: "tea", description: "Hot" }, { label: "coffee" }],
    }),
    asking({ ...asked("Drink?", ["tea", "coffee"], 1), type: "last_question_updated" }),
    nothing(),
  ]);
  traces("clack", [
    asking(asked("Brew?", YES_NO, 0)),
    entry("prompt(busy)")(indicator(true, "Brewing")),
    nothing(indicator(false, "")),
  ]);

  test.each(["programs/vim", "programs/less", "programs/bash", "pager/git-log"])(
    "%s raises nothing",
    async (name) => {
      const trace = await traceFixture(promptScene(), name);
      expect(trace.length).toBeGreaterThan(1);
      expect(trace).toEqual(trace.map(() => nothing()));
    },
  );
});
