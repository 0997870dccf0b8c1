import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shell, start } from "./child.support.js";
import { childEnvironment } from "./index.js";

test("the child has Ghostty's identity whatever the outer terminal is", () => {
  const outer = { TERM: "screen", TERM_PROGRAM: "tmux", COLORTERM: "", LANG: "de_DE.ISO-8859-1" };
  expect(childEnvironment(outer, {})).toMatchObject({
    TERM: "xterm-ghostty",
    TERM_PROGRAM: "ghostty",
    TERM_PROGRAM_VERSION: "1.3.2",
    COLORTERM: "truecolor",
    LANG: expect.stringMatching(/\.UTF-8$/),
  });
});

test.each(
  `TMUX TMUX_PANE STY COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR_FORCE CI GITHUB_ACTIONS LC_ALL
  LC_CTYPE KITTY_WINDOW_ID ITERM_SESSION_ID VITEST VITEST_POOL_ID LESS`.split(/\s+/),
)("%s is withheld unless it is passed", (name) => {
  expect(childEnvironment({ [name]: "1" }, {})).not.toHaveProperty(name);
  expect(childEnvironment({ [name]: "1" }, { [name]: "2" })[name]).toBe("2");
});

test("other variables are inherited, also those that only resemble a withheld one", () => {
  const inherited = { HOME: "/h", CITY: "x", MY_CI: "1", MODE: "fast", NODE_ENV: "production" };
  expect(childEnvironment(inherited, {})).toMatchObject(inherited);
});

test("nothing that vitest has set reaches the child", () => {
  const names = Object.keys(childEnvironment(process.env, {}));
  expect(names.filter((name) => /^(VITEST.*|TEST|MODE|DEV|PROD|SSR|BASE_URL)$/.test(name))).toEqual(
    [],
  );
  expect(childEnvironment({ NODE_ENV: "test" }, {})).not.toHaveProperty("NODE_ENV");
});

test("undefined removes a variable, and never becomes text", async () => {
  const env = childEnvironment({ A: undefined, B: "b", C: "c" }, { B: undefined, TERM: undefined });
  const child = start(["env"], { env });
  await child.exit();
  expect(child.text().match(/^(A|B|C|TERM)=.*/gm)).toEqual(["C=c"]);
});

test("the locale exists and counts characters, not bytes", async () => {
  const child = shell("printf 'é日' | wc -m");
  await child.exit();
  expect(child.text().trim()).toBe("2");
});

test.each([
  [{}, "256"],
  [{ TERMINFO: "/nowhere" }, "256"],
  [{ TERM: "xterm" }, "8"],
])("terminfo resolves with the overrides %j", (overrides, colors) => {
  const env = childEnvironment(process.env, overrides);
  expect(execFileSync("tput", ["colors"], { env, encoding: "utf8" }).trim()).toBe(colors);
});

test("the user's own terminfo folders stay on the search path", () => {
  const env = childEnvironment({ TERMINFO: "/a", TERMINFO_DIRS: "/b:/c" }, {});
  expect(env.TERMINFO_DIRS?.split(":")).toEqual(expect.arrayContaining(["/a", "/b", "/c"]));
});
