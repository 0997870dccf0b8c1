import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { formatReply } from "./format.js";
import { opened, PATIENCE, textsOf } from "./sessions.support.js";

const sh = (script) => ["bash", "-c", script];
const node = (script) => [process.execPath, "-e", script];
const TOKEN = ["ghp", "x7Kq2Lm9Zt4Bv8Nc1Rw6Yh3Js5Df0Gp7Ue2A"].join("_");
const onLinux = test.runIf(process.platform === "linux");

describe("changed", () => {
  test("a scroll does not repeat the screen, and what scrolled past is given", async () => {
    const { first, done } = await opened(sh("seq 4; read; seq 11 17; read; echo end; read"), {
      rows: 5,
    });
    expect(first.changed).toEqual(["1", "2", "3", "4"].map((text, row) => ({ row, text })));
    const second = await done("press", { keys: ["Enter"] });
    expect(second.changed).toEqual(
      [11, 12, 13, 14, 15, 16, 17].map((n) => ({ row: n - 14, text: `${n}` })),
    );
    expect((await done("press", { keys: ["Enter"] })).changed).toEqual([{ row: 3, text: "end" }]);
    expect((await done("wait")).changed).toEqual([]);
  });

  test("the same output again is new", async () => {
    const { done } = await opened(sh("while read; do seq 3; done"), { rows: 4 });
    for (let round = 0; round < 3; round++) {
      expect(textsOf(await done("press", { keys: ["Enter"] }))).toEqual(["1", "2", "3"]);
    }
  });

  test("a flood is cut, every line is counted, and the transcript has them all", async () => {
    const { call } = await opened(sh("read; seq 5000; read"));
    const replies = [
      await call("press", { keys: ["Enter"] }),
      await call("wait", { text: "5000" }),
    ];
    const told = replies.flatMap(textsOf).length;
    expect(told).toBeLessThan(130);
    expect(formatReply(replies.find(({ omitted }) => omitted))).toMatch(
      /more lines: the transcript/,
    );
    // The blank line of the Enter is among those that the scrollback has lost.
    expect(
      told + replies.reduce((sum, { omitted = 0 }) => sum + omitted, 0),
    ).toBeGreaterThanOrEqual(5000);
    const { transcript } = await call("show", { as: "transcript" });
    expect(transcript.trim().split("\n")).toEqual(
      Array.from({ length: 5000 }, (_, n) => `${n + 1}`),
    );
    expect(await call("show", { as: "transcript", from: 11, lines: 2 })).toMatchObject({
      transcript: "10\n11",
      more: "go on from line 13",
    });
  });

  testWith("less", "a pager that scrolls gives only its new line", async () => {
    const lines = Array.from({ length: 50 }, (_, n) => `line ${n}\n`).join("");
    const { done } = await opened(["less", "a.txt"], { files: { "a.txt": lines }, rows: 10 });
    expect(textsOf(await done("press", { keys: ["j"] }))).toEqual(["line 9", ":"]);
  });

  test("a selection that moves by colour alone is reported, and show marks it", async () => {
    const menu = `let at = 0;
      const paint = () => process.stdout.write("\\x1b[H┌ Fruit ─┐\\r\\n" + ["apple", "pear", "plum"].map((name, row) =>
        "│" + (row === at ? "\\x1b[7m" : "") + name.padEnd(8) + "\\x1b[0m│\\r\\n").join("") + "└────────┘");
      process.stdin.setRawMode(true).on("data", () => paint(at++)); paint();`;
    const { done, call } = await opened(node(menu));
    expect(await done("press", { keys: ["Down"] })).toMatchObject({
      changed: [{ row: 2, text: "│pear    │" }],
      highlighted: [{ row: 2, text: "pear" }],
    });
    const shown = await call("show");
    expect(shown.panes).toEqual([{ title: "Fruit", row: 1, column: 1, rows: 3, columns: 8 }]);
    expect(formatReply(shown)).toContain(" 1| │apple   │\n 2> │pear    │\n");
    expect(formatReply(shown)).toContain("cursor at row 4, column 10");
  });
});

describe("state", () => {
  onLinux.each([
    ["a timer", sh("read; sleep 100")],
    ["a pipe", sh("read; sleep 100 | cat")],
    ["the processor", sh("read; while :; do :; done")],
    [
      "a timer, after Node has read a line",
      node(`const lines = require("readline").createInterface(process.stdin, process.stdout);
      lines.question("> ", () => { lines.close(); setTimeout(() => {}, 1e5); });`),
    ],
  ])("a program that waits on %s is busy", async (_, program) => {
    const { first, call, ask } = await opened(program);
    expect(first.state).not.toBe("busy");
    expect((await call("press", { keys: ["Enter"] })).state).toBe("busy");
    expect((await ask("wait", { timeout: 50 })).error).toMatch(
      /still busy after 50 ms\n.*Screen 80x24/s,
    );
    expect((await call("press", { keys: ["Ctrl+c"] })).error).toBeUndefined();
    expect(await call("wait", { exit: true, timeout: PATIENCE })).toMatchObject({
      state: "exited",
    });
  });

  test.each([
    ["read", ["cat"]],
    ["select", sh("read -t 100")],
    ["epoll", node("process.stdin.resume()")],
  ])("one that waits for the terminal in %s is ready", async (_, program) => {
    expect((await opened(program)).first.state).toBe("ready");
  });

  onLinux(
    "a plain prompt is a question only while the program reads, and typed text is none",
    async () => {
      const { first, call } = await opened(
        sh("read -p 'Name: '; read; printf 'Working:'; sleep 100"),
      );
      const asking = { state: "asking", question: { question: "Name:", options: [] } };
      expect(first).toMatchObject(asking);
      expect(await call("type", { text: "who?" })).toMatchObject(asking);
      expect((await call("type", { text: "\nwhy?" })).state).toBe("ready");
      expect((await call("press", { keys: ["Enter"] })).state).toBe("busy");
    },
  );

  test("a question that follows a short pause is in the same reply", async () => {
    const script = `process.stdin.setRawMode(true).once("data", () =>
      setTimeout(() => process.stdout.write("Go on? [y/n] "), 120));`;
    const { call } = await opened(node(script));
    expect(await call("press", { keys: ["x"] })).toMatchObject({
      state: "asking",
      question: { question: "Go on?" },
    });
  });

  test("after the exit the screen stays, and input is refused", async () => {
    const { first, ask, call } = await opened(sh("echo bye; exit 3"));
    expect(first).toMatchObject({ state: "exited", exit: { code: 3, signal: null } });
    expect((await ask("type", { text: "x" })).error).toMatch(/exited with code 3/);
    expect((await ask("wait", { exit: 0 })).error).toMatch(/code 3/);
    expect((await call("show")).screen).toEqual([{ row: 0, text: "bye" }]);
  });

  test("an exited session goes after its idle time, and a running one stays", async () => {
    const { host, call } = await opened(["cat"], { idleTimeout: 0 });
    expect((await call("list")).sessions).toHaveLength(1);
    await host.answer(
      { verb: "press", name: "one", keys: ["Ctrl+d"] },
      { signal: new AbortController().signal },
    );
    await expect.poll(() => host.isEmpty, { timeout: PATIENCE }).toBe(true);
  });
});

describe("run", () => {
  test("gives output and code, and returns early from a command that asks", async () => {
    const { call, done } = await opened([], { files: { "a.txt": "" }, timeout: PATIENCE });
    expect(await call("run", { line: "echo hi; false" })).toMatchObject({
      output: "hi\n",
      code: 1,
      state: "ready",
    });
    const asked = await call("run", { line: "bash -c 'read -p \"Sure? [y/n] \" a; echo got $a'" });
    expect([asked.state, asked.code]).toEqual(["asking", undefined]);
    const next = call("run", { line: "echo next" });
    expect(await done("choose", { label: "y" })).not.toHaveProperty("error");
    expect(await next).toMatchObject({ output: "next\n", code: 0 });
    expect((await call("show", { as: "transcript" })).transcript).toContain("got y\n");
  });

  onLinux("fails at its timeout", async () => {
    const { ask } = await opened([]);
    expect(await ask("run", { line: "sleep 100", timeout: 1500 })).toMatchObject({
      error: expect.stringMatching(/timed out/),
    });
  });
});

describe("several callers", () => {
  test.each([
    ["wait", { text: "Go on?" }],
    ["choose", { label: "Yes" }],
    ["click", { text: "Go" }],
  ])("a %s that waits blocks no input", async (verb, fields) => {
    const { call } = await opened(sh("read; printf '\\e[?1000h'; read -p 'Go on? [y/n] '; read"));
    const waiting = call(verb, { ...fields, timeout: PATIENCE });
    await call("press", { keys: ["Enter"] });
    await waiting;
  });

  test("a caller that leaves takes no rows with it", async () => {
    // It stays busy after the key, so the reply is still due when the caller leaves.
    const script =
      "stty -icanon -echo; head -c1 >/dev/null; echo abc; : >printed; while [ -e printed ]; do :; done; cat";
    const { ask, done, cwd } = await opened(["sh", "-c", script]);
    const gone = new AbortController();
    const left = ask("type", { text: "a" }, gone.signal);
    await vi.waitUntil(() => existsSync(join(cwd, "printed")), { timeout: PATIENCE, interval: 1 });
    gone.abort();
    rmSync(join(cwd, "printed"));
    await left;
    expect(textsOf(await done("wait"))).toEqual(["abc"]);
  });

  test.each(["wait", "run"])("closing ends a %s with an error", async (verb) => {
    const { ask, call } = await opened([]);
    const waiting = ask(verb, {
      [verb === "run" ? "line" : "text"]: "sleep 100",
      timeout: PATIENCE,
    });
    await call("close");
    expect((await waiting).error).toMatch(/closed/);
  });
});

describe("secrets", () => {
  const dumpText = async ({ saved }) => {
    const bytes = Buffer.from((await saved("dump")).content, "base64");
    const recording = await Recording.fromBytes(bytes, "a.dump");
    const entries = [...recording.entries()].map((entry) => ({
      ...entry,
      data: `${entry.data && Buffer.from(entry.data)}`,
    }));
    return JSON.stringify([recording.header, entries]);
  };

  test("no reply or file holds a token, even one that wraps", async () => {
    const session = await opened([...sh('echo "token $1"; cat'), "sh", TOKEN], {
      columns: 20,
      env: { API_TOKEN: TOKEN },
    });
    const { first, ask, call, saved } = session;
    const all = [
      first,
      await call("type", { text: `use ${TOKEN}\n` }),
      await call("show"),
      await call("show", { as: "transcript" }),
      await call("show", { as: "snapshot" }),
      await call("list"),
      await ask("wait", { text: "never", timeout: 0 }),
      await saved("yaml"),
      await saved("typescript"),
      await dumpText(session),
    ];
    expect(all[6].error).toContain("token [REDACTED");
    expect(all[7].variables).toEqual(["API_TOKEN"]);
    expect(all[7].content).toMatch(/type: "use "\n +- secret: API_TOKEN/);
    for (const reply of all) {
      for (let at = 4; at + 6 <= TOKEN.length; at++) {
        expect(JSON.stringify(reply)).not.toContain(TOKEN.slice(at, at + 6));
      }
    }
  });

  test("without redaction a token shows", async () => {
    const session = await opened(sh(`echo ${TOKEN}; cat`), { redact: false });
    expect(textsOf(session.first)).toEqual([TOKEN]);
    expect(await dumpText(session)).toContain(TOKEN);
  });

  test("a password that the command or an earlier line spells out is its variable there too", async () => {
    const { done, saved } = await opened(
      sh('read; read -sp "Word: " w; [ "$w" = tulip99 ] && echo Right'),
    );
    await done("type", { text: "it is tulip99!\ntulip99\n" });
    const { content, variables } = await saved();
    expect(variables).toEqual(["PASSWORD"]);
    expect(content).toMatch(
      /= \$\{PASSWORD\} \].*type: "it is "\n +- secret: PASSWORD\n +- type: "!"/s,
    );
    expect((await saved("typescript")).content).toContain('= " + variable("PASSWORD") + " ] &&');
  });

  const LOGIN = sh('read -p "User: " u; read -sp "Word: " w; echo; echo "you said $w, $u"; cat');
  const ways = {
    "in one call with the name": [["type", { text: "ada\nopen-sesame\n" }]],
    "in pieces": [
      ["type", { text: "ada\n" }],
      ["type", { text: "open" }],
      ["type", { text: "-sesame\n" }],
    ],
    "key by key, with a slip": [
      ["press", { keys: [..."ada", "Enter", ..."open-sx", "Backspace", ..."esame", "Enter"] }],
    ],
    pasted: [
      ["type", { text: "ada\n" }],
      ["paste", { text: "open-sesame\n" }],
    ],
  };
  test.each(
    Object.keys(ways).flatMap((way) => [
      [way, true],
      [way, false],
    ]),
  )("a password typed %s is never stored (redact: %s)", async (way, redact) => {
    const session = await opened(LOGIN, { redact });
    const replies = [];
    for (const [verb, fields] of ways[way]) replies.push(await session.done(verb, fields));
    expect(JSON.stringify(replies).includes("you said open-sesame, ada")).toBe(!redact);
    const { content, variables } = await session.saved();
    expect(variables).toEqual(["PASSWORD"]);
    expect(content).toMatch(/- secret: PASSWORD\n +- press: Enter\n +- expect: you said\n/);
    for (const file of [
      content,
      (await session.saved("typescript")).content,
      await dumpText(session),
    ]) {
      expect(file).not.toMatch(/sesame|open-/);
    }
  });
});

describe("a saved spec", () => {
  const stepsOf = ({ content }) =>
    content
      .split("steps:\n")[1]
      .trimEnd()
      .split("\n")
      .map((line) => line.slice(8));

  test("merges typing, skips the echo, and expects nothing that varies", async () => {
    const script = `read -p "Name? " name; echo "Hello $name"; echo "pid $$ at $(date), took 0.$RANDOM s"
      echo "wrote $(mktemp -u)"; echo "child $(sh -c 'echo $$')"; read`;
    const { done, saved } = await opened(sh(script));
    for (const text of ["A", "d", "a"]) await done("type", { text });
    await done("press", { keys: ["Enter"] });
    await done("press", { keys: ["Enter"] });
    expect(stepsOf(await saved())).toEqual([
      "expect: Name?",
      'type: "Ada\\n"',
      "expect: Hello Ada",
      'expect: ", took"',
      "expect: wrote",
      "expect: child",
      "press: Enter",
      "expect: { exit: 0 }",
    ]);
  });

  test("counts a text that was there before, since it would pass too early", async () => {
    const { done, saved } = await opened(
      sh("stty -icanon -echo; while read -n1; do echo again and again; done"),
    );
    await done("press", { keys: ["a"] });
    await done("press", { keys: ["b"] });
    expect(stepsOf(await saved()).slice(1)).toEqual([
      "expect: again and again",
      "press: b",
      "expect: { text: again and again, count: 2 }",
    ]);
  });

  test("has a locator for a cell, and leaves out the inputs that failed", async () => {
    const script = `process.stdout.write("\\x1b[?1000h\\x1b[?1006hEdit  Save\\r\\nEdit\\r\\n");
      process.stdin.setRawMode(true).resume();`;
    const { done, ask, saved } = await opened(node(script));
    await done("click", { row: 0, column: 8 });
    await done("click", { row: 1, column: 1, button: "right" });
    await done("click", { row: 9, column: 9 });
    expect((await ask("click", { text: "Edit" })).error).toMatch(/2 matches/);
    expect((await ask("press", { keys: ["a", "Entr"] })).error).toMatch(/Enter/);
    expect(stepsOf(await saved()).filter((step) => !step.startsWith("expect"))).toEqual([
      "click: Save",
      "click: { text: Edit, nth: 1, button: right }",
      "click: { row: 9, column: 9 }",
    ]);
  });

  test("keeps a check that failed and not the crash in its place, and says both", async () => {
    const { ask, saved } = await opened(sh("echo 'ImportError: no module'; exit 1"));
    expect(await ask("wait", { text: "Ready" })).toHaveProperty("error");
    const reply = await saved();
    expect(stepsOf(reply)).toEqual(["expect: Ready"]);
    expect(reply.warnings).toEqual([
      expect.stringContaining('{"text":"Ready"} failed and is kept'),
      "the program exited with code 1, and the test does not expect that",
    ]);
  });

  test("has one step for a key with a count, and still expects the result beside a slip", async () => {
    const { ask, done, saved } = await opened(
      sh("stty -icanon -echo; echo Ready to go; read -n5 a; echo got $a; read"),
    );
    await done("press", { keys: ["x"], count: 5 });
    expect(await ask("wait", { text: "slip", timeout: 0 })).toHaveProperty("error");
    expect(stepsOf(await saved()).slice(1)).toEqual([
      "press: { key: x, count: 5 }",
      "expect: slip",
      "expect: got xxxxx",
    ]);
  });

  test("expects what a quick program did to the files of its setup, and not the others", async () => {
    const { saved } = await opened(["mv", "a", "c"], { options: { setup: "echo x >a; touch b" } });
    expect(stepsOf(await saved())).toEqual([
      "expect: { exit: 0 }",
      "expect: { not: { file: a } }",
      String.raw`expect: { file: c, equals: "x\n" }`,
    ]);
  });

  test("says that it expects a failure which nobody checked", async () => {
    const { call, saved } = await opened(sh("echo 'no such file'; exit 2"));
    expect((await saved()).warnings).toEqual([
      expect.stringContaining("code 2, and the test expects"),
    ]);
    await call("wait", { exit: 2 });
    expect((await saved()).warnings).toBeUndefined();
  });

  test("drops a failed check that was made again and held", async () => {
    const { ask, call, saved } = await opened(sh("read; echo Done now; read"));
    expect(await ask("wait", { text: "Done now", timeout: 0 })).toHaveProperty("error");
    await call("press", { keys: ["Enter"] });
    await call("wait", { text: "Done now" });
    const reply = await saved();
    expect([stepsOf(reply), reply.warnings]).toEqual([
      ["press: Enter", "expect: Done now"],
      undefined,
    ]);
  });

  test("expects the files that came, changed or went, but nothing of them that varies", async () => {
    const numbers = Array.from({ length: 900 }, (_, n) => `n${n}\n`).join("");
    const workspace = scratchDirectory({ "old/a": "", same: "s", long: numbers });
    const script = `rm -r old; touch same; sed -i.bak s/^n5$/five/ long; rm long.bak; mkdir -p new/empty
      printf 'at %s\\nok\\n' $(date +%T) >new/log; printf '\\0' >data; printf '\\0' >.swap
      echo ${TOKEN} >token; mktemp tmp.XXXXXXXX >/dev/null; read`;
    const { saved } = await opened(["bash", "-c", script], { workspace });
    expect(stepsOf(await saved()).sort()).toEqual([
      "expect: { file: data }",
      "expect: { file: long, regex: ^five$ }",
      "expect: { file: new/empty }",
      String.raw`expect: { file: new/log, regex: ^at .*\nok$ }`,
      "expect: { file: token }",
      "expect: { not: { file: long, regex: ^n5$ } }",
      "expect: { not: { file: old } }",
    ]);
  });

  test("is refused when there is nothing to expect", async () => {
    const { ask, cwd } = await opened(["cat"]);
    expect((await ask("save", { as: "yaml", path: join(cwd, "a.spec.yml") })).error).toMatch(
      /nothing/,
    );
  });

  test("says when the program has changed its directory", async () => {
    const { cwd, saved } = await opened(sh("echo ready; cat"), { files: { "a.txt": "" } });
    expect((await saved()).warnings).toBeUndefined();
    mkdirSync(join(cwd, "out"));
    writeFileSync(join(cwd, "a.spec.yml"), "");
    expect((await saved()).warnings).toEqual([expect.stringContaining('"out" has changed')]);
  });
});

describe("a setup", () => {
  const withSetup = (cwd, name, setup) => ({
    name,
    command: sh('echo "$MINE"; read'),
    cwd,
    inherited: {
      ...process.env,
      MINE: "the caller's",
      GO: join(cwd, "go"),
      API_TOKEN: "plumtree77",
    },
    options: { setup },
  });
  const WAITS = 'touch "$GO.asked"; until [ -e "$GO" ]; do sleep 0.02; done';
  const started = (cwd) => vi.waitUntil(() => existsSync(join(cwd, "go.asked")), PATIENCE);

  test("holds up no other session, and keeps its name", async () => {
    const { cwd, ask, call, done } = await opened(sh("read; echo answered; read"));
    const opening = call("open", withSetup(cwd, "two", WAITS));
    await started(cwd);
    expect(textsOf(await done("press", { keys: ["Enter"] }))).toContain("answered");
    expect((await ask("open", withSetup(cwd, "two", "true"))).error).toContain("open already");
    expect((await ask("wait", { name: "two" })).error).toContain("still being set up");
    writeFileSync(join(cwd, "go"), "");
    await opening;
    await done("wait", { name: "two", text: "the caller's", timeout: PATIENCE });
  });

  test("is stopped when all sessions are closed", async () => {
    const { cwd, ask, host } = await opened(sh("read"));
    const opening = ask("open", withSetup(cwd, "two", WAITS));
    await started(cwd);
    expect(await host.closeAll()).toEqual(["one"]);
    expect((await opening).error).toContain("was aborted");
  });

  test("that fails tells none of the caller's secrets", async () => {
    const { cwd, ask } = await opened(sh("read"));
    const { error } = await ask("open", withSetup(cwd, "two", "echo got $API_TOKEN; false"));
    expect(error).toMatch(/Its output:\n {2}got (?!.*plumtree)/);
  });
});
