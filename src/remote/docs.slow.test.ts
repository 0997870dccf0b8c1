import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { ROOT } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { command, PATIENCE } from "./sessions.support.js";

const page = readFileSync(join(ROOT, "docs/explore.md"), "utf8");
const firstBlock = (language) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(page)[1];
const wordsOf = (line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));

testWith(
  "python3",
  "the commands that open the page print its reply, and save a test",
  async () => {
    const { cwd, env, json } = command();
    const printed = [];
    for (const line of firstBlock("sh").trimEnd().split("\n")) {
      const args = wordsOf(line.replace(/^npx --no ghostspec /, ""));
      const { code, stdout, stderr } = await runCli(args, { cwd, env });
      expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
      printed.push(stdout);
      // A loaded machine may start Python late.
      if (stdout.endsWith("busy\n")) await json("wait", "--timeout", `${PATIENCE}`);
    }
    expect(printed[1]).toBe(firstBlock("text"));
    expect(readFileSync(join(cwd, "sums.spec.yml"), "utf8")).toMatch(/expect: .*42/);
    expect(printed.at(-1)).toContain("1 passed");
  },
);
