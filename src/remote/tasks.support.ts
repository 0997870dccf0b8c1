// Five real programs, driven through the command. Each can then be changed so that its spec must fail.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../files.support.js";
import { textsOf } from "./sessions.support.js";

const asking = (question) => ({
  state: "asking",
  question: { question: expect.stringContaining(question) },
});
const READY = { state: "ready" };
const EXITED = { state: "exited", exit: { code: 0, signal: null } };

function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  expect(text).toContain(from);
  writeFileSync(path, text.replaceAll(from, to));
}

const numbers = Array.from({ length: 30 }, (_, n) => `line ${n + 1}\n`).join("");

/** `prepare` fills the directory `start`, and gives the command. `tools` is a directory for programs. */
export const TASKS = {
  vite: {
    needs: [],
    prepare(_, tools) {
      cpSync(join(ROOT, "node_modules/create-vite"), join(tools, "create-vite"), {
        recursive: true,
        dereference: true,
      });
      return [process.execPath, join(tools, "create-vite/index.js")];
    },
    async drive(call, first) {
      expect(first).toMatchObject(asking("Project name"));
      expect(await call("type", "shop\\n")).toMatchObject(asking("Select a framework"));
      expect(await call("choose", "Svelte")).toMatchObject(asking("Select a variant"));
      let reply = await call("choose", "TypeScript");
      // It offers extras, and then to install.
      while (reply.state === "asking") reply = await call("choose", "No");
      expect(reply).toMatchObject(EXITED);
      await call("expect", "cd shop");
    },
    change: (_, tools) =>
      edit(join(tools, "create-vite/dist/index.js"), "Select a variant:", "Pick a flavour:"),
  },
  vim: {
    needs: ["vim"],
    prepare(start) {
      writeFileSync(join(start, "notes.txt"), "milk\nbread\n");
      writeFileSync(join(start, "vimrc"), "set noruler\n");
      return ["vim", "--clean", "-S", "vimrc", "notes.txt"];
    },
    async drive(call, first) {
      expect(first).toMatchObject(READY);
      expect(await call("type", "obrown eggs")).toMatchObject(READY);
      expect(await call("press", "Escape")).toMatchObject(READY);
      expect(textsOf(await call("type", ":s/brown/fresh/\\n"))).toContain("fresh eggs");
      expect(textsOf(await call("type", ":w\\n")).join()).toContain("3L, 22B written");
      expect(await call("type", ":q\\n")).toMatchObject(EXITED);
    },
    change: (start) => edit(join(start, "vimrc"), "set noruler", "set noruler | inoremap g k"),
  },
  git: {
    needs: ["git"],
    prepare(start) {
      writeFileSync(join(start, "a.txt"), numbers);
      for (const args of [
        ["init", "-q"],
        ["add", "a.txt"],
      ])
        execFileSync("git", args, { cwd: start });
      edit(join(start, "a.txt"), "line 2\n", "an early change\n");
      edit(join(start, "a.txt"), "line 28\n", "a late change\n");
      return ["git", "add", "-p"];
    },
    async drive(call, first) {
      expect(first).toMatchObject(asking("(1/2) Stage this hunk"));
      expect(await call("choose", "Yes")).toMatchObject(asking("(2/2) Stage this hunk"));
      expect(await call("type", "n\\n")).toMatchObject(EXITED);
    },
    change: (start) => edit(join(start, "a.txt"), "a late change", "something else"),
  },
  python: {
    needs: ["python3"],
    prepare(start) {
      writeFileSync(join(start, "shop.py"), "def total(count):\n    return 7 * count\n");
      return ["python3", "-q"];
    },
    async drive(call, first) {
      expect(first).toMatchObject(READY);
      expect(await call("type", "import os, shop, time\\n")).toMatchObject(READY);
      expect(textsOf(await call("type", "shop.total(6)\\n"))).toContain("42");
      const varying = 'print("process", os.getpid(), "at", time.ctime(), "in", os.getcwd())\\n';
      expect(await call("type", varying)).toMatchObject(READY);
      expect(await call("press", "Ctrl+d")).toMatchObject(EXITED);
    },
    change: (start) => edit(join(start, "shop.py"), "7 *", "70 *"),
  },
  password: {
    needs: ["python3"],
    prepare(start) {
      const check =
        'print("Welcome back" if getpass.getpass().startswith("correct ") else "Denied")';
      writeFileSync(join(start, "login.py"), `import getpass\ninput("Who are you? ")\n${check}\n`);
      return ["python3", "login.py"];
    },
    async drive(call, first) {
      expect(first).toMatchObject(asking("Who are you?"));
      expect(await call("type", "ada\\n")).toMatchObject({
        state: "asking",
        question: { question: "Password:", secret: true },
      });
      const reply = await call("type", "correct horse\\n");
      expect(reply).toMatchObject(EXITED);
      expect(textsOf(reply)).toContain("Welcome back");
    },
    change: (start) => edit(join(start, "login.py"), "correct ", "other "),
  },
};
