// Questions and states of real programs. The files that they write show what was answered.
import { readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import "ghostspec/vitest";
import { ROOT } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { nodeProgram, options, withScenes } from "../scene.support.js";

const text = (content) => ({ type: "text", content });
const environment = { LC_ALL: "C.UTF-8" };
const running = (command, files, body) =>
  withScenes({ command, workspace: { files }, environment }, body);
const contentOf = (session, name) => readFileSync(join(session.workspace, name), "utf8");
const asked = (scenes, matching) => scenes.waitFor("question_created", { matching });
const questions = (scenes) => scenes.events.flatMap((event) => event.question ?? []);

testWith("nano", "nano asks whether to save, and under which name", () =>
  running(["nano", "a.txt"], { "a.txt": "\n" }, async (scenes, session) => {
    await expect(session).toShow("Read 1 line");
    await session.type("Sure? yes: ");
    await session.press("Ctrl+x");
    expect(await asked(scenes)).toMatchObject({
      question: "Save modified buffer?",
      options: options("Yes", "No", "Cancel"),
    });
    await scenes.choose("Yes");
    await asked(scenes, "File Name to Write:");
    await scenes.answer(text("b.txt"));
    await scenes.choose("Yes");
    await expect(session).toExitWith(0);
    expect(contentOf(session, "b.txt")).toBe("Sure? yes: \n");
  }),
);

testWith("vd", "VisiData is busy while it works, and asks before it overwrites", () =>
  running(["vd", "t.csv"], { "t.csv": "name\ntea\nmilk\n" }, async (scenes, session) => {
    await expect(session).toShow("2 rows");
    await session.type("z|");
    await asked(scenes);
    const gated = "any(__import__('os').path.exists('go') for _ in iter(int, 1))";
    await scenes.answer(text(gated));
    await session.waitFor(() => scenes.state === "prompt(busy)");
    writeFileSync(join(session.workspace, "go"), "");
    await session.waitFor(() => scenes.state === null);
    await session.press("d", "Ctrl+s");
    await asked(scenes, "save to");
    await session.press("Enter");
    expect((await asked(scenes, "overwrite?")).options).toEqual(options("yes", "no"));
    await scenes.choose("Yes");
    await expect(session).toHaveFile("t.csv", /^name\s+milk\s*$/);
  }),
);

testWith("ipython3", "IPython's prompt is no question, nor is a line typed at it", () =>
  running(["ipython3", "--ipython-dir=.", "--no-banner"], {}, async (scenes, session) => {
    await expect(session).toShow("In [1]:");
    await session.type("input('Who' + '? ')\n");
    await asked(scenes);
    await scenes.answer(text("Ada"));
    await expect(session).toShow("In [2]:");
    await session.type("if True:");
    await session.settle();
    expect([questions(scenes), scenes.pending]).toEqual([["Who?"], null]);
  }),
);

testWith("npm", "npm init is answered question by question", () =>
  running(["npm", "init"], {}, async (scenes, session) => {
    await asked(scenes, "package name:");
    await session.type("half ");
    await scenes.answer(text("demo"));
    for (let next = await asked(scenes); !/OK\?/.test(next.question); next = await asked(scenes)) {
      await scenes.answer(text(next.question === "author:" ? "Ada" : ""));
    }
    await scenes.choose("Yes");
    await expect(session).toExitWith(0);
    const made = JSON.parse(contentOf(session, "package.json"));
    expect(made).toMatchObject({ name: "demo", author: "Ada" });
  }),
);

testWith("bash", "a line that ends in a colon is a question once the program reads", () => {
  const script = `mkfifo Working: Name:; printf "Working: "; read <Working:; printf "\\nName: "; read <Name:
    read name; echo "hi $name"`;
  return running(["bash", "-c", script], {}, async (scenes, session) => {
    for (const shown of ["Working:", "Name:"]) {
      await expect(session).toShow(shown);
      await session.settle();
      expect(questions(scenes)).toEqual([]);
      await writeFile(join(session.workspace, shown), "\n");
    }
    await asked(scenes, "Name:");
    await scenes.answer(text("Ada"));
    await expect(session).toShow("hi Ada");
  });
});

test("Inquirer's unmasked password is asked again after each failed validation", () => {
  const command = nodeProgram(`const validate = (word) => word.length === 6 || "Six letters";
    console.log("got", (await inquirer.password({ message: "Word?", validate })).toUpperCase());`);
  return withScenes({ command, cwd: ROOT }, async (scenes, session) => {
    for (const word of ["ab", "abc", "sesame"]) {
      expect(await asked(scenes)).toMatchObject({ question: "Word?", secret: true });
      await scenes.answer(text(word));
    }
    await expect(session).toShow("got SESAME");
  });
});

for (const command of [
  ["bash", "--norc"],
  ["bash", "-c", String.raw`PS1='\u@\h:\w\$ ' exec bash --norc`],
  ["bash", "-c", String.raw`PS1='(venv) [\u@\h \W]\$ ' exec bash --norc`],
  ["zsh", "-f"],
  ["sh"],
]) {
  testWith(command[0], `${command.join(" ")} is a shell with no config`, () =>
    withScenes({ command, workspace: {}, columns: 40 }, async (scenes, session) => {
      await scenes.waitFor("input_changed");
      await scenes.answer(text("expr 6 + 1"));
      await scenes.waitFor("message_created", { matching: /^7$/ });
      await session.waitFor(() => scenes.state === "shell(idle)");
    }),
  );
}

testWith("bash", "an answer is not joined to what was typed ahead, or as a password", () =>
  running(["bash", "--norc"], { "keepme.txt": "" }, async (scenes, session) => {
    await scenes.waitFor("input_changed");
    await scenes.answer(
      text(`stty -echo; echo read''y; read a; read -sp "Word: " b; echo "=$a=$b="`),
    );
    await expect(session).toShow("ready");
    await session.type("rm keepme.txt ");
    await scenes.answer(text("ls"));
    await asked(scenes, "Word:");
    await session.type("wrong");
    await scenes.answer(text("hi"));
    await expect(session).toShow("=ls=hi=");
  }),
);

testWith("lynx", "lynx's questions above its help are read, and its messages are none", () => {
  const files = { "a.html": "<p>Alpha", "b.html": "<p>Beta" };
  return running(["lynx", "a.html"], files, async (scenes, session) => {
    await expect(session).toShow("Commands: Use arrow keys");
    await session.type("g");
    await asked(scenes);
    await scenes.answer(text("b.html"));
    await expect(session).toShow("Beta");
    await session.type("q");
    await scenes.choose("Yes");
    await expect(session).toExitWith(0);
    expect(questions(scenes)).toEqual(["URL to open:", "Are you sure you want to quit?"]);
  });
});

testWith("calcurse", "calcurse asks with its cursor hidden", () =>
  running(["calcurse", "--quiet", "-D", "."], {}, async (scenes, session) => {
    await expect(session).toShow("TODO");
    await session.press("Ctrl+t");
    await asked(scenes, "new TODO item");
    await scenes.answer(text("milk"));
    await asked(scenes, "priority");
    await scenes.answer(text("1"));
    await session.type("q");
    await scenes.choose("Yes");
    await expect(session).toExitWith(0);
    expect(contentOf(session, "todo")).toBe("[1] milk\n");
  }),
);

testWith("nnn", "nnn asks for one key, and then for a name", () =>
  running(["nnn"], { "a.txt": "" }, async (scenes, session) => {
    await expect(session).toShow("a.txt");
    await session.type("n");
    await asked(scenes, "'f'ile");
    await scenes.answer(text("f"));
    await asked(scenes, "name:");
    await scenes.answer(text("made"));
    await expect(session).toHaveFile("made");
  }),
);
