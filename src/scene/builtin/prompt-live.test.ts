import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { promptScene, traceScene } from "../index.js";
import { nodeProgram, options, withScenes } from "../scene.support.js";

const GIT_ALONE = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const select = (index) => ({ type: "select", index });

function repository(files) {
  const cwd = scratchDirectory(files);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
      cwd,
      env: { PATH: process.env.PATH, ...GIT_ALONE },
      encoding: "utf8",
    });
  git("init", "-q");
  git("add", ".");
  return { cwd, git };
}

const questions = (scenes) => scenes.events.filter((event) => "options" in event);

test("rm -i removes the file that was answered yes, and keeps the other", async () => {
  const cwd = scratchDirectory({ keep: "x", "run 'me'": "x" });
  await withScenes({ command: ["rm", "-i", "keep", "run 'me'"], cwd }, async (scenes, session) => {
    const first = await scenes.waitFor("question_created");
    expect(first).toMatchObject({
      question: expect.stringMatching(/keep/),
      options: options("Yes", "No"),
    });
    await scenes.answer(select(1));
    await scenes.waitFor("question_created", { matching: "run" });
    await scenes.answer(select(0));
    expect(await session.waitForExit()).toMatchObject({ code: 0 });
    expect(scenes.pending).toBeNull();
  });
  expect([existsSync(join(cwd, "keep")), existsSync(join(cwd, "run 'me'"))]).toEqual([true, false]);
});

testWith("git", "git add -p stages only the hunk that was answered yes", async () => {
  const lines = Array.from({ length: 30 }, (_, index) => `line ${index}\n`).join("");
  const { cwd, git } = repository({ notes: lines });
  git("commit", "-qm", "first");
  writeFileSync(join(cwd, "notes"), `top\n${lines}bottom\n`);
  await withScenes(
    { command: ["git", "add", "-p"], cwd, environment: GIT_ALONE },
    async (scenes, session) => {
      for (const [hunk, label] of [
        ["(1/2)", "No"],
        ["(2/2)", "Yes"],
      ]) {
        const asked = await scenes.waitFor("question_created");
        expect(asked.question).toBe(`${hunk} Stage this hunk?`);
        expect(asked.selected).toBeUndefined();
        await scenes.answer(select(asked.options.findIndex((option) => option.label === label)));
      }
      await session.waitForExit();
    },
  );
  expect(git("diff", "--cached").match(/^\+\w+/gm)).toEqual(["+bottom"]);
});

for (const shell of ["bash", "zsh"]) {
  testWith(shell, `${shell} select is answered in columns, and when it asks again`, async () => {
    const items = Array.from({ length: 30 }, (_, index) => `item ${index + 1}`);
    const script = `echo "Which one?"; select x in "$@"; do echo "got $x."; done`;
    await withScenes(
      { command: [shell, "-fc", script, shell, ...items] },
      async (scenes, session) => {
        for (const index of [26, 2]) {
          expect(await scenes.waitFor("question_created")).toEqual({
            type: "question_created",
            question: "Which one?",
            options: options(...items),
          });
          await scenes.answer(select(index));
          await session.waitFor(`got ${items[index]}.`);
        }
      },
    );
  });
}

test("Inquirer, as a child: a menu in application cursor mode, then a confirm", async () => {
  const command = nodeProgram(`process.stdout.write("\\x1b[?1h");
    const drink = await inquirer.select({ message: "Drink?", choices: ["tea", "coffee", "milk"] });
    console.log("result", drink, String(await inquirer.confirm({ message: "Sugar?" })));
    process.stdout.write("\\x1b[?1l");`);
  await withScenes({ command, cwd: ROOT }, async (scenes, session) => {
    const sent = [];
    session.observe({ input: ({ data }) => sent.push(Buffer.from(data).toString()) });
    expect(await scenes.waitFor("question_created")).toMatchObject({
      question: "Drink?",
      options: options("tea", "coffee", "milk"),
      selected: 0,
    });
    await scenes.answer(select(2));
    expect(sent).toEqual(["\x1bOB", "\x1bOB", "\r"]);
    expect(await scenes.waitFor("question_created")).toMatchObject({
      question: "Sugar?",
      selected: 0,
    });
    await scenes.answer(select(1));
    await session.waitFor("result milk false");
  });
});

test("clack, as a child: a spinner, a menu, then a confirm", async () => {
  const command = nodeProgram(`const spinner = clack.spinner();
    spinner.start("Brewing");
    await new Promise((resolve) => process.once("SIGUSR2", resolve));
    spinner.stop("Brewed");
    const drink = await clack.select({ message: "Drink?", options: ["tea", "coffee", "milk"].map((value) => ({ value })) });
    console.log("result", drink, String(await clack.confirm({ message: "Sugar?" })));`);
  await withScenes({ command, cwd: ROOT }, async (scenes, session) => {
    expect(await scenes.waitFor("indicator_changed")).toMatchObject({
      active: true,
      text: "Brewing",
    });
    session.kill("SIGUSR2");
    await scenes.waitFor("question_created", { matching: "Drink?" });
    expect(scenes.events.findLast(({ type }) => type === "indicator_changed").active).toBe(false);
    await scenes.answer(select(1));
    await scenes.waitFor("question_created", { matching: "Sugar?" });
    await scenes.answer(select(1));
    await session.waitFor("result coffee false");
  });
});

testWith("bash", "a program that acts on one key gets no Enter for its next question", async () => {
  const script = `read -n1 -p "First? [y/N] " a; echo; read -p "Second? [Y/n] " b; echo "got $a,$b."`;
  await withScenes({ command: ["bash", "-c", script] }, async (scenes, session) => {
    await scenes.waitFor("question_created");
    await scenes.answer(select(0));
    expect(scenes.pending).toMatchObject({ question: "Second?" });
    await session.type("ye");
    await scenes.answer(select(1));
    await session.waitFor("got y,n.");
  });
});

testWith("vim", "vim raises no question, even over a file that is full of them", async () => {
  const text = "? Pick\n❯ tea\n  coffee\n1) a\n2) b\nContinue? [y/N]";
  const cwd = scratchDirectory({ notes: text });
  const command = ["vim", "-u", "NONE", "-N", "-i", "NONE", "-n", "notes"];
  await withScenes({ command, cwd }, async (scenes, session) => {
    await session.waitFor("Continue?");
    for (const keys of ["$", "GA ", "\x03:", "\x03", "30i1) x\n2) y\n\x03", ":"]) {
      await session.type(keys);
      await session.settle();
    }
    expect(scenes.events).toEqual([]);
  });
});

testWith(
  "htop",
  "htop asks only for what to search, live or recorded, and not in its menus",
  async () => {
    const environment = { HTOPRC: "/dev/null" };
    const record = join(scratchDirectory(), "htop.dump");
    await withScenes(
      { record, command: ["htop", "-d", "100"], environment },
      async (scenes, session) => {
        await session.waitFor("PID");
        for (const [key, shown] of [
          ["F6", "Sort by"],
          ["Enter", "Help"],
          ["F3", "Search:"],
          ["Enter", "Help"],
          ["F2", "Display options"],
        ]) {
          await session.press(key);
          await session.waitFor(shown);
          await session.settle();
          session.snapshot();
        }
        expect(scenes.events.flatMap((event) => event.question ?? [])).toEqual(["Search:"]);
      },
    );
    const trace = await traceScene(promptScene(), record);
    expect(trace.length).toBeGreaterThanOrEqual(5);
    const asked = trace.flatMap(({ events }) => events).flatMap((event) => event.question ?? []);
    expect(asked).toEqual(["Search:"]);
  },
);

testWith(["git", "less"], "git log is a pager, and its messages raise no question", async () => {
  const { cwd, git } = repository({ a: "" });
  for (let count = 0; count < 4; count++) {
    git("commit", "-q", "--allow-empty", "-m", "Ask: continue? [y/N]\n\nWhich one?\n1) a\n2) b");
  }
  const environment = { ...GIT_ALONE, GIT_PAGER: "less" };
  await withScenes(
    { command: ["git", "log"], cwd, environment, rows: 10 },
    async (scenes, session) => {
      await scenes.waitFor("message_created", { matching: "2) b" });
      await scenes.answer({ type: "text", content: "G" });
      await scenes.waitFor("scene_state_changed", { matching: "pager(end)" });
      await scenes.answer({ type: "text", content: "q" });
      await session.waitForExit();
      expect(questions(scenes)).toEqual([]);
    },
  );
});
