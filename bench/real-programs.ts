// A start, a few keys and a quit in real programs, none of which should give the checks a false alarm.
import type { SessionOptions } from "ghostspec";

/** Text to wait for, text to type, or keys to press. */
export type Move = { see: string | RegExp } | { type: string } | { press: string[] };

export interface RealProgram extends SessionOptions {
  command: string[];
  moves: Move[];
}

const see = (text: string | RegExp): Move => ({ see: text });
const type = (text: string): Move => ({ type: text });
const press = (...keys: string[]): Move => ({ press: keys });

const NOTES = Array.from({ length: 100 }, (_, index) => `note number ${index + 1}\n`).join("");
const FILES = {
  "notes.txt": NOTES,
  "src/main.c": "int main(void) { return 0; }\n",
  "lazygit.yml":
    "disableStartupPopups: true\nupdate: { method: never }\ngit: { autoFetch: false }\n",
};
const REPOSITORY = [
  "git init -q -b main && git add notes.txt",
  "git -c user.name=Ann -c user.email=ann@example.com commit -qm 'Add the notes'",
];

const shell = (prompt: RegExp, sum: string): Move[] => [
  ...[see(prompt), type(`echo ${sum}\n`), see(/^42$/m)],
  ...[press("Up", "Ctrl+u"), type("exit\n")],
];
const editor = (start: string): Move[] => [
  ...[see(start), type("ohello"), press("Escape"), see("hello")],
  type(":q!\n"),
];
const MENU = ["--menu", "Drink", "12", "40", "2", "a", "tea", "b", "coffee"];

const PROGRAMS: RealProgram[] = [
  { command: ["bash", "--norc"], moves: shell(/[$#]/, "$((6*7))") },
  { command: ["zsh", "-f"], moves: shell(/[%#]/, "$((6*7))") },
  { command: ["fish", "--no-config"], moves: shell(/[>#]/, "(math 6 x 7)") },
  {
    command: ["python3", "-q"],
    moves: [see(">>>"), type("6 * 7\n"), see(/^42$/m), press("Ctrl+d")],
  },
  { command: ["node"], moves: [see(/^>/m), type("6 * 7\n"), see(/^42$/m), type(".exit\n")] },
  { command: ["vim", "--clean", "notes.txt"], moves: editor("note number 1") },
  { command: ["nvim", "--clean", "notes.txt"], moves: editor("note number 1") },
  { command: ["hx", "notes.txt"], moves: editor("note number 1") },
  {
    command: ["nano", "notes.txt"],
    moves: [see("note number 1"), type("hello"), press("Ctrl+x"), see("Save modified"), type("n")],
  },
  {
    command: ["less", "notes.txt"],
    moves: [see("note number 1"), type("G"), see("(END)"), type("q")],
  },
  { command: ["htop"], moves: [see("Quit"), press("Down", "Down", "F5"), type("q")] },
  { command: ["top"], moves: [see("PID"), type("M1"), type("q")] },
  { command: ["btop", "--utf-force"], moves: [see("cpu"), press("Down", "Down"), type("q")] },
  { command: ["mc", "--nosubshell"], moves: [see("notes.txt"), press("Down", "Tab", "F10")] },
  { command: ["ncdu"], moves: [see("Total disk usage"), press("Down", "Up"), type("q")] },
  {
    command: ["tig"],
    setup: REPOSITORY,
    moves: [
      see("Untracked"),
      see("Add the notes"),
      press("Down", "Enter"),
      see("Author"),
      type("Q"),
    ],
  },
  {
    command: ["lazygit", "--use-config-file", "lazygit.yml"],
    setup: REPOSITORY,
    moves: [see("main.c"), press("Down", "Tab"), type("q")],
  },
  {
    command: ["fzf"],
    stdin: NOTES,
    moves: [see("100/100"), type("77"), see(" 1/100"), press("Enter")],
  },
  {
    command: ["tmux", "-S", "socket", "-f", "/dev/null", "new", "bash --norc"],
    moves: shell(/bash-.*[$#]/, "$((6*7))"),
  },
  { command: ["dialog", ...MENU], moves: [see("coffee"), press("Down", "Enter")] },
  { command: ["whiptail", ...MENU], moves: [see("coffee"), press("Down", "Enter")] },
];

export const REAL_PROGRAMS: RealProgram[] = PROGRAMS.map((program) => ({
  workspace: { files: FILES },
  ...program,
}));
