import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Session } from "../index.js";
import { command, PATIENCE, textsOf } from "../remote/sessions.support.js";
import { TASKS } from "../remote/tasks.support.js";
import { CLI, runCli } from "./cli.support.js";

const GREET = `read -p 'Name? ' name; read -sp 'Password: ' word; echo; echo "Hello $name"; read`;

test("create-vite is answered in an empty directory, and its spec passes twice there", async () => {
  const { cwd, done, json } = command();
  const program = TASKS.vite.prepare(cwd, command().cwd);
  await TASKS.vite.drive(done, await done("open", "--timeout", `${PATIENCE}`, "--", ...program));
  expect(existsSync(join(cwd, "shop/svelte.config.js"))).toBe(true);
  expect(await json("save", "create.spec.yml")).toEqual({ saved: join(cwd, "create.spec.yml") });
  const { code, stdout, stderr } = await runCli(["test", "create.spec.yml", "--repeat", "2"], {
    cwd,
  });
  expect(code, stdout + stderr).toBe(0);
});

test("replies are text, a failure is the usual report, and files are written", async () => {
  const { cwd, text, done } = command({}, { WORD: "swordfish" });
  await done("open", "--", "bash", "-c", GREET);
  expect((await text("type", "Ada\\n")).stdout).toBe(
    ' 0| Name? Ada\n 1| Password:\nasking "Password:"\n',
  );
  expect(textsOf(await done("type", "--secret", "WORD", "\\n"))).toEqual(["Hello Ada"]);

  const failed = await text("expect", "Hello Bob", "--timeout", "0", "--json");
  expect(failed.code).toBe(1);
  expect(failed.stderr).toMatch(
    /Expected the screen to show "Hello Bob".*│Hello Ada .*Last inputs/s,
  );
  expect(JSON.parse(failed.stdout)).toMatchObject({
    state: "ready",
    error: expect.stringContaining("Hello Bob"),
  });

  const files = ["a.spec.yml", "a.cast", "a.svg", "a.dump"];
  await Promise.all([...files.map((file) => done("save", file)), done("show", "--png", "a.png")]);
  const read = (file) => readFileSync(join(cwd, file), "latin1");
  expect(read("a.spec.yml")).toContain("- secret: WORD\n");
  expect(read("a.cast")).toContain("Hello Ada");
  expect(read("a.svg")).toContain("Hello");
  expect(read("a.png").slice(1, 4)).toBe("PNG");
  expect(await runCli(["verify", "a.dump"], { cwd })).toMatchObject({ code: 0 });
  expect(await text("save", "a.doc")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(".spec.yml"),
  });
  expect(await text("resize", "1x1")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("columns must be"),
  });
});

test("a person records a test through attach, and gets their terminal back", async () => {
  const { cwd, env, done, json } = command();
  await done("open", "--", "bash", "-c", `${GREET} -sn3; echo "An arrow"; read`);
  const options = {
    command: [...CLI, "session", "attach"],
    cwd,
    environment: env,
    deadline: PATIENCE,
  };
  await Session.open(options, async (person) => {
    await person.waitFor("Name?");
    await person.type("Ada\n");
    await person.waitFor("Password:");
    await person.type("swordfish\n");
    await person.waitFor("Hello Ada");
    await person.press("Up");
    await person.waitFor("An arrow");
    await person.press("Ctrl+\\");
    expect(await person.waitForExit()).toEqual({ code: 0, signal: null });
    expect(person.emulator.modes).toMatchObject({
      alternateScreen: false,
      bracketedPaste: false,
      autoWrap: true,
    });
  });
  expect(await json("save", "a.spec.yml")).toMatchObject({ variables: ["PASSWORD"] });
  const steps = readFileSync(join(cwd, "a.spec.yml"), "utf8").match(/(?<=^ {6}- ).*/gm);
  expect(steps).toEqual([
    "expect: Name?",
    'type: "Ada\\n"',
    'expect: "Password:"',
    "secret: PASSWORD",
    "press: Enter",
    "expect: Hello Ada",
    "press: Up",
    expect.stringContaining("An arrow"),
  ]);
  const ran = await runCli(["test", "a.spec.yml"], { cwd, env: { PASSWORD: "swordfish" } });
  expect(ran.code, ran.stdout + ran.stderr).toBe(0);
});
