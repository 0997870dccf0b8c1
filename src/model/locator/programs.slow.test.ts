// What each program shows as selected or focused is known from the keys that it was sent.
import { Session } from "ghostspec";
import { attachScenes } from "ghostspec/scene";
import { expect, test } from "vitest";
import "ghostspec/vitest";
import { ROOT } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { nodeProgram } from "../../scene/scene.support.js";
import { textsOf } from "./screens.support.js";

const files = {
  "a.txt": "alpha\n",
  "b.txt": "beta\n",
  "c.txt": "gamma\n",
  "t.csv": "name,n\ntea,1\ncoffee,2\n",
  "cfg.yml": "disableStartupPopups: true\nupdate: { method: never }\n",
};
const COMMIT = "git -c user.name=a -c user.email=a@b commit -q --allow-empty -m";
const REPO = `git init -q && git add . && ${COMMIT} first && ${COMMIT} second &&`;

const running = (line, body, settings = {}) =>
  Session.open(
    {
      command: ["sh", "-c", line],
      workspace: { files },
      environment: { LC_ALL: "C.UTF-8" },
      deadline: 20_000,
      ...settings,
    },
    body,
  );

testWith("lazygit", "lazygit's focus and tabs follow its keys", () =>
  running(
    `${REPO} exec lazygit -ucf cfg.yml`,
    async (session) => {
      await expect(session.pane("Files").focused()).toBeVisible();
      await session.press("3");
      await expect(session.pane("Local branches").focused()).toBeVisible();
      await expect(session.pane("Files").focused()).not.toBeVisible();
      await expect(session).toShow("Remotes - Tags");
      await expect(session.pane("Tags")).toHaveCount(0);
      await session.press("]", "]");
      await expect(session.pane("Tags").focused()).toBeVisible();
      await expect(session.pane("Local branches")).toHaveCount(0);
    },
    { columns: 132 },
  ),
);

testWith("mc", "mc's focus follows Tab, and its bars are no selection", () =>
  running("exec mc --nosubshell --xterm", async (session) => {
    await expect(session.pane().first().focused()).toBeVisible();
    await session.press("Tab", "Down");
    await expect(session.pane().last().focused()).toBeVisible();
    await expect(session.region({ row: 0 }).highlighted()).toShow("a.txt");
  }),
);

for (const [program, line, split] of [
  ["vim", "vim --clean", "split"],
  ["nvim", "nvim --clean", "split"],
  ["hx", "hx", "hsplit"],
]) {
  testWith(program, `${program}'s windows are panes, named by their status lines`, () =>
    running(`exec ${line} a.txt`, async (session) => {
      await expect(session).toShow("alpha");
      await expect(session.pane()).toHaveCount(0);
      await expect(session.region({ row: 0 }).highlighted()).toHaveCount(0);
      await session.type(`:${split} b.txt\n`);
      await expect(session.pane("b.txt").focused()).toShow("beta");
      await session.type(":vsplit c.txt\n");
      await expect(session.pane().focused()).toShow("gamma");
      await expect(session.pane()).toHaveCount(3);
      for (const name of ["a.txt", "b.txt", "c.txt"]) {
        expect(
          session
            .pane(name)
            .text()
            .match(/[a-z]+/g),
        ).toEqual([files[name].trim()]);
      }
      await expect(session.region({ row: 0 }).highlighted()).toHaveCount(0);
    }),
  );
}

testWith("tmux", "tmux's panes are where tmux says they are", () => {
  const tmux = "tmux -S socket -f /dev/null";
  const format = "#{pane_top} #{pane_left} #{pane_height} #{pane_width}";
  const last = `${tmux} list-panes -F '${format}' | sed s/^/=/; cat`;
  const layout = `new 'cat a.txt -' \\; splitw 'cat b.txt -' \\; splitw -h "${last}"`;
  return running(`exec ${tmux} ${layout} \\; set destroy-unattached on`, async (session) => {
    const listed = session.pane().focused().getByText(/=.*\d/);
    await expect(listed).toHaveCount(3);
    const found = session.pane().all();
    expect(found.map((pane) => `=${Object.values(pane.bounds()).join(" ")}`)).toEqual(
      textsOf(listed),
    );
    expect(textsOf(session.pane()).slice(0, 2)).toEqual(["alpha", "beta"]);
    await expect(session.region({ row: 0 }).highlighted()).toHaveCount(0);
  });
});

for (const [program, line, shown, selected] of [
  ["nano", "nano a.txt", "Read 1 line", []],
  ["less", "less a.txt", "(END)", []],
  ["top", "top -p $$", "COMMAND", []],
  ["htop", "htop -p $$", "Quit", [expect.stringMatching(/^\d+ .* htop/)]],
  ["tig", `${REPO} tig`, "first", [expect.stringMatching(/second$/)]],
  ["vd", "vd t.csv", "2 rows", [expect.stringMatching(/^tea/)]],
]) {
  testWith(program, `${program}'s bars and headers are no selection`, () =>
    running(line.includes("&&") ? line : `exec ${line}`, async (session) => {
      await expect(session).toShow(shown);
      const rows = session.region({ row: 0 }).highlighted();
      await expect(rows).toHaveCount(selected.length);
      expect(textsOf(rows)).toEqual(selected);
    }),
  );
}

test.each([
  ["a star", `{ icon: { cursor: "*" }, style: { highlight: (text) => text } }`],
  ["colour", `{ icon: { cursor: " " } }`],
])("a menu marked by %s alone is read alike by scenes and by locators", async (_, theme) => {
  const choices = ["tea", "coffee", "milk"];
  const command = nodeProgram(
    `await inquirer.select({ message: "Drink?", choices: ${JSON.stringify(choices)}, theme: ${theme} });`,
  );
  await Session.open({ command, cwd: ROOT, deadline: 20_000 }, async (session) => {
    const scenes = attachScenes(session);
    const marked = session.getByText(/tea|coffee|milk/).highlighted();
    expect((await scenes.waitFor("question_created")).selected).toBe(0);
    await expect(marked).toHaveText("tea");
    await session.press("Down");
    expect((await scenes.waitFor("last_question_updated")).selected).toBe(1);
    await expect(marked).toHaveText("coffee");
  });
});
