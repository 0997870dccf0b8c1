// Real full-screen programs, driven with no coordinates and no sleeps, each at two sizes.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Session } from "ghostspec";
import { attachInk } from "ghostspec/ink";
import { attachScenes } from "ghostspec/scene";
import { Box, Text, useInput } from "ink";
import { useState } from "react";
import { describe, expect, test } from "vitest";
import "ghostspec/vitest";
import { testWith } from "../src/programs.support.js";

const CREW = join(import.meta.dirname, "../fixtures/locators/crew.py");
const LAZYGIT_CONFIG = "disableStartupPopups: true\nupdate: { method: never }\n";
const FILES = { "alpha.txt": "one\n", "beta.txt": "two\n" };

function Shop() {
  const fruit = ["Apple", "Banana", "梨"];
  const [index, setIndex] = useState(0);
  useInput((_, key) => key.downArrow && setIndex((last) => last + 1));
  return (
    <Box>
      <Box borderStyle="round" flexDirection="column" width="50%">
        <Text bold>Fruit</Text>
        {fruit.map((name, at) => (
          <Text key={name}>{`${at === index ? "❯" : " "} ${name}`}</Text>
        ))}
      </Box>
      <Box borderStyle="classic" paddingX={1} width="50%">
        <Text>
          Your {fruit[index]} will be picked this evening and sent to you by the first post.
        </Text>
      </Box>
    </Box>
  );
}

describe.each([
  [80, 24],
  [132, 43],
])("at %i by %i", (columns, rows) => {
  const settings = { columns, rows, deadline: 20_000, environment: { LC_ALL: "C.UTF-8" } };

  testWith("lazygit", "lazygit stages one file and discards another", async () => {
    const script = `git init -q repo && mv *.txt repo && lazygit -ucf "$PWD/config.yml" -p repo`;
    const workspace = { files: { ...FILES, "config.yml": LAZYGIT_CONFIG } };
    await Session.open(
      { ...settings, command: ["sh", "-c", script], workspace },
      async (session) => {
        const files = session.pane("Files");
        const selected = files.getByText(/\w+\.txt/).highlighted();
        await files.getByText("beta.txt").click();
        await expect(selected).toHaveText("beta.txt");
        await expect(session.pane("Unstaged changes")).toShow("+two");
        // The diff has the name in bold, which says nothing of the list.
        await expect(files.getByText("alpha.txt").highlighted()).not.toBeVisible();
        await expect(session.getByText("beta.txt").click()).rejects.toThrow('pane("Files');

        await session.press("Space");
        await expect(files.getByText("beta.txt").line()).toHaveText("A beta.txt");
        await session.press("Up");
        await expect(selected).toHaveText("alpha.txt");
        await session.press("d");
        await expect(session.pane("Discard changes").highlighted()).toShow("Discard all changes");
        await expect(files).not.toShow("Discard");
        await session.press("Enter");
        await expect(files.getByText("alpha.txt")).toHaveCount(0);
        expect(existsSync(join(session.workspace, "repo/alpha.txt"))).toBe(false);
      },
    );
  });

  for (const flags of [[], ["--stickchars", "--nocolor"]]) {
    testWith("mc", `mc ${flags.join(" ")} makes a directory`, async () => {
      const command = ["mc", "--nosubshell", "--xterm", ...flags, "left", "right"];
      const files = {
        "left/alpha.txt": "one\n",
        "left/beta.txt": "second\n",
        "right/beta.txt": "",
      };
      await Session.open({ ...settings, command, workspace: { files } }, async (session) => {
        const [left, right] = [session.pane("left"), session.pane("right")];
        await left.getByText("beta.txt").click();
        await expect(left.highlighted()).toShow("beta.txt");
        await expect(right.highlighted()).not.toBeVisible();
        expect(
          left
            .table()
            .slice(2)
            .map((cells) => cells.slice(0, 2)),
        ).toEqual([
          ["alpha.txt", "4"],
          ["beta.txt", "7"],
        ]);

        await session.press("F7");
        const dialog = session.pane("Create a new Directory");
        await expect(dialog).toShow("Enter directory name");
        await expect(left).not.toShow("Enter");
        await session.type("made");
        await dialog.getByText("OK").click();
        await expect(dialog).not.toBeVisible();
        await expect(left.highlighted()).toShow("/made");
        await expect(right).not.toShow("made");
      });
    });
  }

  testWith("btop", "btop filters its processes and opens one", async () => {
    await Session.open({ ...settings, command: ["btop"], workspace: {} }, async (session) => {
      const processes = session.pane("proc");
      await expect(session.pane("mem")).toShow("Total:");
      await expect(session.pane("net").pane("download")).toBeVisible();
      await expect(processes).not.toShow("Total:");
      // btop drops keys that arrive together, so each waits for its effect on the pane's title.
      await session.press("f");
      await expect(session.pane(/\bfilter\b/)).not.toBeVisible();
      let typed = "";
      for (const digit of String(session.pid)) {
        typed += digit;
        await session.type(digit);
        await expect(session.pane(`f ${typed}`)).toBeVisible();
      }
      await session.press("Enter");
      await expect(session.pane(/\bdel\b/)).toBeVisible();
      const own = processes.getByText(new RegExp(`\\b${session.pid} btop`));
      await expect(own.line().highlighted()).not.toBeVisible();
      await own.click();
      await expect(processes.highlighted()).toShow(`${session.pid} btop`);
      expect(processes.table()[0].slice(0, 2)).toEqual(["Pid:", expect.stringMatching(/^Program/)]);
    });
  });

  const python = process.env.PYTHON ?? "python3";
  test("a Textual app removes a row of its table after a dialog", async ({ skip }) => {
    try {
      execFileSync(python, ["-c", "import textual"], { stdio: "ignore" });
    } catch (error) {
      if (process.env.CI) throw error;
      skip("Textual is not installed");
    }
    await Session.open({ ...settings, command: [python, CREW] }, async (session) => {
      const crew = session.pane("Crew");
      const scenes = attachScenes(session);
      await crew.getByText("山田").click();
      await expect(crew.highlighted()).toHaveText("山田 花子 東京 41");
      await expect(session.pane("Details")).toHaveText(
        "山田 花子 comes from 東京 and sails with us.",
      );
      expect(scenes.pending).toBeNull();

      await session.press("d");
      const dialog = session.pane("Confirm");
      await expect(dialog.getByText("remove 山田 花子 from the crew for good?")).toBeVisible();
      await expect(dialog.getByText(/Keep|Remove/).highlighted()).toHaveText("Keep");
      await expect(crew).not.toShow("really");
      await scenes.choose("Remove");
      await expect(dialog).not.toBeVisible();
      await expect(crew).not.toShow("山田");
      expect(crew.table()).toEqual([
        ["Name", "Home town", "Age"],
        ["Ada Byron", "London", "36"],
        ["Grace Hopper", "New York", "85"],
      ]);
    });
  });

  test("an Ink app shows the choice of one box in another", async () => {
    await Session.open({ columns, rows }, async (session) => {
      attachInk(session, <Shop />);
      const list = session.pane().filter({ hasText: "Fruit" });
      await expect(list.highlighted()).toHaveText("❯ Apple");
      await session.press("Down", "Down");
      await expect(list.getByText("梨").highlighted()).toBeVisible();
      await expect(session.pane().last()).toHaveText(
        "Your 梨 will be picked this evening and sent to you by the first post.",
      );
      await expect(list).not.toShow("evening");
    });
  });
});
