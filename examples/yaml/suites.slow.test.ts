import { expect } from "vitest";
import { runCli } from "../../src/cli/cli.support.js";
import { testWith } from "../../src/programs.support.js";

for (const [suite, programs] of Object.entries({
  greet: ["bash"],
  fzf: ["fzf"],
  lazygit: ["bash", "git", "lazygit"],
  neovim: ["nvim"],
  textual: [process.env.PYTHON ? "sh" : "python3"],
})) {
  testWith(programs, `the ${suite} suite passes with its stored goldens`, async () => {
    const options = { cwd: import.meta.dirname, env: { CI: "true", GITHUB_ACTIONS: "" } };
    const { code, stdout, stderr } = await runCli(["test", suite, "--json"], options);
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout).goldens).toEqual({
      written: [],
      changed: [],
      unused: [],
      removed: [],
    });
  });
}
