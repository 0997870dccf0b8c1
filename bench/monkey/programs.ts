// Gives the monkey each real program in turn, in the sandbox and in a small git repository.
// Arguments pick programs. Finds stay in --out, to be confirmed by other means.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { monkey } from "ghostspec/monkey";

const MENU = ["--checklist", "Choose", "15", "40", "3", "a", "tea", "on", "b", "cocoa", "off"];
const PROGRAMS: Record<string, string[]> = {
  bash: ["bash", "--norc"],
  btop: ["btop"],
  dialog: ["dialog", ...MENU],
  fish: ["fish"],
  fzf: ["fzf"],
  helix: ["hx", "notes.txt"],
  htop: ["htop"],
  lazygit: ["lazygit"],
  less: ["less", "notes.txt"],
  mc: ["mc"],
  more: ["more", "notes.txt"],
  nano: ["nano", "notes.txt"],
  ncdu: ["ncdu"],
  neovim: ["nvim", "notes.txt"],
  python: ["/usr/bin/python3"],
  sqlite3: ["sqlite3"],
  tig: ["tig"],
  top: ["top"],
  vim: ["vim", "notes.txt"],
  visidata: ["vd", "data/prices.csv"],
  whiptail: ["whiptail", ...MENU],
  zsh: ["zsh", "-f"],
};

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: "string", default: "60" },
    seed: { type: "string", default: "1" },
    out: { type: "string", default: ".ghostspec/programs" },
  },
  allowPositionals: true,
});

const workspace = mkdtempSync(join(tmpdir(), "monkey-programs-"));
const git = (...words: string[]) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words], {
    cwd: workspace,
  });
try {
  const lines = Array.from({ length: 200 }, (_, index) => `Line ${index + 1} of the notes\n`);
  mkdirSync(join(workspace, "data"));
  writeFileSync(join(workspace, "data/prices.csv"), "name,price\ntea,3\ncoffee,4.5\ncocoa,\n");
  git("init", "--quiet", "--initial-branch=main", "--template=");
  for (const count of [100, 200]) {
    writeFileSync(join(workspace, "notes.txt"), lines.slice(0, count).join(""));
    git("add", ".");
    git("commit", "--quiet", "--message", `Write ${count} lines`);
  }
  for (const name of positionals.length > 0 ? positionals : Object.keys(PROGRAMS)) {
    const [time, seed] = [Number(values.seconds) * 1000, Number(values.seed)];
    const options = { command: PROGRAMS[name], workspace, out: join(values.out, name), time, seed };
    try {
      const { inputs, screens, starts, finds, warnings } = await monkey(options);
      const load = loadavg()[0]?.toFixed(1);
      console.log(`${name}: ${inputs} inputs, ${screens} screens, ${starts} starts, load ${load}`);
      for (const { check, cause, steps, failures, replays } of finds) {
        const list = JSON.stringify(steps).slice(0, 400);
        console.log(`  ${check}: ${cause}, ${failures} of ${replays}, ${steps.length}: ${list}`);
      }
      for (const warning of warnings) console.log(`  warning: ${warning}`);
    } catch (error) {
      console.log(`${name}: ${error}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(workspace, { recursive: true });
}
