import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { runCli, startCli } from "./cli.support.js";

vi.setConfig({ testTimeout: 180_000 });

/** A menu in bash, whose second page runs `bug` on the key x. */
const menu = (bug, opening = "") => `${opening}
stty -icanon -echo; trap 'stty sane' EXIT
page=home
while printf '\\033[H\\033[2J%s\\nm more  x extra  q quit\\n' $page; read -rsn1 key; do
  case $page$key in
    homem) page=more ;;
    morem) page=home ;;
    morex) ${bug} ;;
    *q) exit ;;
  esac
done`;

const COMMON = ["monkey", "--seed", "1", "--json"];

async function explore(cwd, ...args) {
  const { code, stdout, stderr } = await runCli([...COMMON, ...args], { cwd });
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}
const inMenu = (cwd, ...args) => explore(cwd, ...args, "--", "bash", "menu.sh");

testWith(
  "bwrap",
  "saves a crash as a spec that fails, passes once mended, and is confined",
  async () => {
    const cwd = scratchDirectory({ kept: "mine" });
    const vandalism = `(echo lost >${cwd}/kept) 2>&-`;
    writeFileSync(join(cwd, "menu.sh"), menu("kill -SEGV $$", vandalism));
    const { code, finds } = await inMenu(cwd, "--finds", "1");
    expect(code).toBe(1);
    const steps = [{ press: "m" }, { press: "x" }];
    expect(finds).toMatchObject([{ check: "crash", cause: "SIGSEGV", steps, failures: 3 }]);
    expect(existsSync(join(cwd, finds[0].trace))).toBe(true);
    const broken = await runCli(["test", finds[0].spec], { cwd });
    expect(broken).toMatchObject({ code: 1, stdout: expect.stringContaining("ended by SIGSEGV") });
    writeFileSync(join(cwd, "menu.sh"), menu(":", vandalism));
    expect((await runCli(["test", finds[0].spec], { cwd })).code).toBe(0);
    expect(readFileSync(join(cwd, "kept"), "utf8")).toBe("mine");
  },
);

testWith("bwrap", "takes a refusal with a message for no crash", async () => {
  const cwd = scratchDirectory({ "menu.sh": menu("echo not allowed; exit 3") });
  const { code, finds, starts } = await inMenu(cwd, "--inputs", "100");
  expect({ code, finds }).toEqual({ code: 0, finds: [] });
  expect(starts).toBeGreaterThan(1);
});

testWith("bwrap", "saves a hang in line mode as a spec that passes once mended", async () => {
  const script = (bug) =>
    `while read -rp "Again? [y/n] " word; do [ "$word" = y ] && ${bug}; echo fine; done`;
  const cwd = scratchDirectory({
    "ask.sh": script("while :; do :; done"),
    "ask.spec.yml":
      "command: [bash, ask.sh]\ndeadline: 1500\ntests: [{ name: a, steps: [{ expect: Again }] }]",
  });
  const { finds } = await explore(cwd, "--finds", "1", "--from", "ask.spec.yml");
  expect(finds).toMatchObject([
    { check: "hang", steps: [{ press: "y" }, { press: "Enter" }], failures: 3 },
  ]);
  writeFileSync(join(cwd, "ask.sh"), script(":"));
  expect((await runCli(["test", finds[0].spec], { cwd })).code).toBe(0);
});

testWith("bwrap", "enters a command that only help names, unless it is avoided", async () => {
  const cwd = scratchDirectory({
    "menu.sh": `while read -rp "> " word; do case $word in
      help) echo "Commands: list, average" ;;
      average) kill -FPE $$ ;;
    esac; done`,
  });
  const { finds } = await inMenu(cwd, "--finds", "1");
  expect(finds).toMatchObject([{ steps: [{ type: "average" }, { press: "Enter" }] }]);
  expect((await inMenu(cwd, "--inputs", "400", "--avoid", "average")).code).toBe(0);
});

testWith("bwrap", "gets behind a login with --from, and saves no secret", async () => {
  const login = `read -rsp "Password: " word; [ "$word" = "$WORD" ] && [ -f data ] || exit`;
  const cwd = scratchDirectory({
    "app/menu.sh": menu("kill -ABRT $$", login),
    "app/files/data": "",
    "app/login.spec.yml": `command: [bash, "\${SPEC_DIR}/menu.sh"]
workspace: { from: files }
env: { WORD: "\${APP_PASSWORD}" }
tests:
  - name: logs in
    steps: [{ expect: Password }, { secret: APP_PASSWORD }, { press: Enter }, { expect: home }]
`,
  });
  const env = { APP_PASSWORD: "opens-sesame" };
  const { stdout } = await runCli([...COMMON, "--finds", "1", "--from", "app/login.spec.yml"], {
    cwd,
    env,
  });
  const [find] = JSON.parse(stdout).finds;
  expect(find).toMatchObject({ cause: "SIGABRT", failures: 3 });
  expect(readFileSync(join(cwd, find.spec), "utf8")).not.toContain("sesame");
});

testWith("bwrap", "exits 2 when it could not explore", async () => {
  const cwd = scratchDirectory();
  for (const [command, message] of [
    [["no-such-program"], "not on PATH"],
    [["true"], "before it got any input"],
    [["sh", "-c", "cat >/dev/null"], "never answered"],
  ]) {
    const result = await explore(cwd, "--inputs", "20", "--", ...command);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
  expect(await explore(cwd, "--time", "60", "--", "cat")).toMatchObject({ code: 2 });
});

testWith("bwrap", "does not exit 0 when it is interrupted, and still reports", async () => {
  const cwd = scratchDirectory({ "menu.sh": menu(":") });
  const { child, done } = startCli([...COMMON, "--time", "1h", "--", "bash", "menu.sh"], { cwd });
  await vi.waitFor(() => expect(existsSync(join(cwd, ".ghostspec/monkey"))).toBe(true), 60_000);
  child.kill("SIGINT");
  const { code, stdout } = await done;
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 130, interrupted: true });
});
