// The specs of the four programs, as the README teaches: keys, what should then show, no options.
// It takes a program's name and its file, and prints the verdict. It uses only what 41bd388 has.
import { writeSync } from "node:fs";
import { Session } from "ghostspec";
import { expect } from "ghostspec/expect";

const [program, file] = process.argv.slice(2);
// A global app replaces it for a while.
const kill = process.kill.bind(process);

const SPECS = {
  async list() {
    const { attachInk } = await import("ghostspec/ink");
    const { createElement } = await import("react");
    const { List } = await import(file);
    const list = createElement(List, { titles: ["Shop", "Cook", "Wash"], save: async () => {} });
    await Session.open({}, async (session) => {
      attachInk(session, list);
      await session.press("Down", "Space");
      await expect(session).toShow("[x] Cook");
      await expect(session).toShow("1 of 3 done");
      await session.press("s");
      await expect(session).toShow("Saved");
    });
    await Session.open({}, async (session) => {
      attachInk(session, list);
      await expect(session).toShow("Shop");
      await session.press("q");
      await session.waitForExit();
    });
  },

  async wizard() {
    const { main } = await import(file);
    await Session.open({}, async (session) => {
      session.attach(main, { global: true });
      await session.type("shop\n");
      await expect(session).toShow("Language?");
      await session.press("Down", "Enter");
      await expect(session).toShow("Install?");
      await session.press("Enter");
      await expect(session).toShow("3 packages");
      await expect(session).toShow("Created shop in TypeScript");
    });
    await Session.open({}, async (session) => {
      session.attach(main, { global: true });
      await session.press("Ctrl+c");
      await expect(session).toShow("Cancelled");
    });
  },

  async menu() {
    const command = [process.env.PYTHON ?? "python3", file];
    await Session.open({ command }, async (session) => {
      await expect(session).toShow("3 unread");
      await session.press("Down", "Enter");
      await expect(session).toShow("2 unread");
      await session.press("q");
      await session.waitForExit();
    });
    // It stays at the top.
    await Session.open({ command }, async (session) => {
      await expect(session).toShow("Lunch");
      await session.press("Up", "Up");
      await expect(session.getByText(/Lunch|Invoice|Holiday/).highlighted()).toHaveText("Lunch");
    });
  },

  async note() {
    await Session.open({ command: [process.execPath, file], workspace: {} }, async (session) => {
      await expect(session).toShow("Note?");
      await session.type("buy milk\n");
      await expect(session).toShow("buy milk");
      await expect(session).toShow("1 in all");
    });
    await Session.open({ shell: "bash", workspace: {} }, async (session) => {
      await session.type(`${process.execPath} ${file} 'call Ann'\n`);
      await expect(session).toShow("call Ann");
    });
  },
};

function finish(verdict) {
  writeSync(3, verdict);
  // What an app has left running, or has put in process.exitCode, is no part of the verdict.
  kill(process.pid, "SIGKILL");
}

const fail = (error) => finish(`failed: ${String(error?.message).split("\n")[0]}`);
// A test runner would fail for these too.
process.on("uncaughtException", fail);
await SPECS[program]().then(() => finish("passed"), fail);
