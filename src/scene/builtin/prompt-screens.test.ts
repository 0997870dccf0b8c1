import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { CompositeScene, promptScene } from "../index.js";
import { nodeProgram, options, snapshotsOf, withScenes } from "../scene.support.js";

const choose = (label) => ({ type: "choose", label });
const text = (content) => ({ type: "text", content });
const environment = { LC_ALL: "C.UTF-8", FZF_DEFAULT_OPTS: "" };
const sh = (script, settings) => ({ command: ["bash", "-c", script], environment, ...settings });
const questions = (scenes) => scenes.events.filter(({ type }) => type === "question_created");

describe("fzf", () => {
  for (const [flags, question, labels, selected] of [
    ["", ">", ["milk", "coffee", "tea"], 2],
    ["--no-color --reverse --prompt 'Drink> '", "Drink", ["tea", "coffee", "milk"], 0],
    [
      "--height 8 --reverse --border -m --header 'Pick one'",
      "Pick one",
      ["tea", "coffee", "milk"],
      0,
    ],
    ["--info inline --preview 'echo about {}'", ">", ["milk", "coffee", "tea"], 2],
  ]) {
    testWith(["bash", "fzf"], `with the flags "${flags}"`, () =>
      withScenes(
        sh(`echo before; echo "got $(printf 'tea\\ncoffee\\nmilk\\n' | fzf ${flags})."`),
        async (scenes, session) => {
          await session.waitFor(() => scenes.pending?.options.length === 3);
          expect(scenes.pending).toEqual({
            type: "question_created",
            question,
            options: options(...labels),
            selected,
          });
          await scenes.answer(choose("milk"));
          await session.waitFor("got milk.");
        },
      ),
    );
  }

  testWith(["bash", "fzf"], "a line on a later page is found, and one on no page is refused", () =>
    withScenes(sh(`echo "got $(seq 9 | fzf --cycle)."`, { rows: 6 }), async (scenes, session) => {
      await session.waitFor(() => session.screen.includes("9/9") && !!scenes.pending);
      await expect(scenes.choose("10")).rejects.toThrow('option "10", but no page has it');
      await scenes.choose("7");
      await session.waitFor("got 7.");
    }),
  );
});

for (const program of ["dialog", "whiptail"]) {
  describe(program, () => {
    const run = (rest) =>
      sh(`a=$(${program} ${rest} 3>&1 1>&2 2>&3); c=$?; clear; echo "got $c $a."`);

    testWith(["bash", program], "buttons", () =>
      withScenes(
        run(`--yesno "Shall all of the old files be removed now?" 9 34`),
        async (scenes, session) => {
          expect(await scenes.waitFor("question_created")).toEqual({
            type: "question_created",
            question: "Shall all of the old files be removed now?",
            options: options("Yes", "No"),
            selected: 0,
          });
          await scenes.answer(choose("No"));
          await session.waitFor("got 1 .");
        },
      ),
    );

    testWith(["bash", program], "a menu that is longer than its box", () =>
      withScenes(
        run(`--menu "Which fruit?" 11 40 3 a Apple b Banana c Cherry d Date e Elder`),
        async (scenes, session) => {
          expect(await scenes.waitFor("question_created")).toMatchObject({
            question: "Which fruit?",
            options: expect.not.arrayContaining(options("Elder")),
            selected: 0,
          });
          await scenes.answer(choose("Elder"));
          await session.waitFor("got 0 e.");
        },
      ),
    );
  });
}

testWith("lazygit", "the standing panes of lazygit ask nothing, and its popup menu does", () =>
  withScenes(
    sh("git init -q .; echo a > a.txt; echo b > b.txt; lazygit", {
      workspace: {
        files: { "config.yml": "disableStartupPopups: true\nupdate: { method: never }" },
      },
      environment: { ...environment, LG_CONFIG_FILE: "config.yml" },
    }),
    async (scenes, session) => {
      await session.waitFor("b.txt");
      await session.press("Down");
      await session.settle();
      expect(questions(scenes)).toEqual([]);
      await session.press("d");
      expect((await scenes.waitFor("question_created")).question).toBe("Discard changes");
      await scenes.answer(choose("Discard all changes"));
      await session.waitFor(() => !existsSync(join(session.workspace, "a.txt")) && !scenes.pending);
    },
  ),
);

describe("passwords", () => {
  testWith(
    "bash",
    "a line that waits with echo off is secret, and its answer is not recorded",
    async () => {
      const record = join(scratchDirectory(), "login.dump");
      const script = `read -p "Name: " n; read -sp "Magic word: " w; echo; echo "got $n \${#w}."`;
      await withScenes(sh(script, { record, recordInput: true }), async (scenes, session) => {
        expect(await scenes.waitFor("question_created")).not.toHaveProperty("secret");
        await session.type("ada\n");
        expect(await scenes.waitFor("question_created")).toEqual({
          type: "question_created",
          question: "Magic word:",
          options: [],
          secret: true,
        });
        await expect(scenes.answer(choose("xyzzy"))).rejects.toThrow("takes text");
        await scenes.answer(text("xyzzy"));
        await session.waitFor("got ada 5.");
        expect(JSON.stringify(await session.events())).not.toMatch(/xyzzy|"z"/);
      });
    },
  );

  testWith("bash", "the question ends with its answer, though nothing is printed", () =>
    withScenes(
      sh(`printf "Password: "; stty -echo; read w; stty echo; read`),
      async (scenes, session) => {
        await scenes.waitFor("question_created");
        await session.type("x\n");
        await session.waitFor(() => scenes.pending === null);
      },
    ),
  );

  testWith("bash", "in raw mode, as behind ssh, the words decide", () =>
    withScenes(
      sh(
        `stty raw -echo; printf "Name: "; head -c1 >/dev/null; printf "\\r\\n[sudo] password for ada: "; head -c1`,
      ),
      async (scenes, session) => {
        expect(await scenes.waitFor("question_created")).not.toHaveProperty("secret");
        await session.type("a");
        expect(await scenes.waitFor("question_created")).toMatchObject({
          question: "[sudo] password for ada:",
          secret: true,
        });
      },
    ),
  );

  test("clack's password field is secret", () =>
    withScenes(
      { command: nodeProgram(`await clack.password({ message: "Your token" })`), cwd: ROOT },
      async (scenes) => {
        expect(await scenes.waitFor("question_created")).toMatchObject({ secret: true });
      },
    ));
});

describe("selection by colour alone", () => {
  const HIDE = "\x1b[?25l";
  const on = (codes, label) => `\x1b[${codes}m${label}\x1b[0m`;
  function pendingOn(output) {
    const scenes = new CompositeScene([promptScene()]);
    scenes.process(snapshotsOf([output])[0]);
    return scenes;
  }

  test.each([
    [`Which shell?\n  bash\n  ${on(7, "zsh")}\n  fish`, "\x1b[B"],
    [`Shell:\n\nbash\n${on(44, "zsh   ")}\nfish\n\n↑/↓ move, enter select`, "\x1b[B"],
    [`Which shell?\nbash\n${on(32, "zsh")}\nfish`, "\x1b[B"],
    [`Pick a shell\n${on(2, "bash")}\nzsh\n${on(2, "fish")}`, "\x1b[B"],
    [
      `Which shell?\n\n ${on("48;5;235", "  bash  ")}  ${on("48;5;212", "  zsh  ")}  ${on("48;5;235", "  fish  ")}`,
      "\x1b[C",
    ],
  ])("%j", (output, key) => {
    const scenes = pendingOn(HIDE + output);
    expect(scenes.pending).toMatchObject({ options: options("bash", "zsh", "fish"), selected: 1 });
    expect(scenes.encodeInput(choose("fish"))).toEqual([key, "\r"]);
    expect(scenes.encodeInput(choose("csh"))).toBeNull();
  });

  test.each([
    `Which shell?\nbash\n${on(7, "zsh")}\nfish\n$ `,
    `${HIDE}Which shell?\nbash\nzsh\nfish`,
    `${HIDE}Tests:\none\n${on(31, "two")}\nthree`,
    `${HIDE}Ready?\n${on(32, "✔")} built\n${on(32, "✔")} packed\n${on(33, "…")} sending`,
    `${HIDE}Which shell?\n${on(7, "bash")}\nzsh\n${on(7, "fish")}`,
    `\x1b[?1049hWhich shell?\nbash\n${on(7, "zsh")}\nfish\n:`,
    `${HIDE}┌─Files─┐\n│${on(7, "a.txt")}  │\n│b.txt  │\n└───────┘`,
    "Downloading 3/9\n> ",
  ])("is no question: %j", (output) => {
    expect(pendingOn(output).pending).toBeNull();
  });

  test("a label that a typed question does not offer is not typed", () => {
    const scenes = pendingOn("Go on? [y/N] ");
    expect(scenes.encodeInput(choose("yes"))).toEqual(["y", "\r"]);
    expect(scenes.encodeInput(choose("Maybe"))).toBeNull();
  });
});

testWith("bash", "choose waits for the question, and refuses a label that two options have", () =>
  withScenes(
    sh(`read -p "Go on? [y/N] " a; select x in a b b; do echo "got $a $x."; done`),
    async (scenes, session) => {
      await expect(scenes.choose("Maybe", { deadline: 50 })).rejects.toThrow('option "Maybe"');
      await scenes.choose("yes");
      await expect(scenes.choose("b")).rejects.toThrow("but 2 have that label");
      await scenes.choose("a");
      await session.waitFor("got y a.");
    },
  ),
);

testWith("mc", "mc's panels ask nothing, and its dialog does", () =>
  withScenes(
    { command: ["mc", "-u"], environment, workspace: { files: { a: "", b: "" } } },
    async (scenes, session) => {
      await session.waitFor("Quit");
      await session.press("Down");
      await session.settle();
      expect(questions(scenes)).toEqual([]);
      for (const label of ["No", "Yes"]) {
        expect(existsSync(join(session.workspace, "a"))).toBe(true);
        await session.press("F8");
        await scenes.choose(label);
      }
      await session.waitFor(() => !existsSync(join(session.workspace, "a")));
    },
  ),
);
