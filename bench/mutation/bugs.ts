// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
// The bugs of the mutation trial. Each replaces one piece of a program that is right.

export const PROGRAMS = {
  list: "list.mjs",
  wizard: "wizard.mjs",
  menu: "menu.py",
  note: "note.mjs",
};

/** Those that no spec may miss. */
export const GRAVE_KINDS = ["crash", "bad exit", "deadlock", "unusable terminal"] as const;
export const KINDS = [
  ...GRAVE_KINDS,
  "wrong text",
  "unreadable text",
  "off the spec's path",
] as const;

type Bug = [kind: (typeof KINDS)[number], name: string, right: string, wrong: string];

const SAVED = '() => setStatus("Saved")';
const TIDY = "await sleep(50);";
const WRAPPER = "curses.wrapper(main)";
const UP = "at = max(at - 1, 0)";
const END = "process.stdin.destroy();";

export const BUGS: Record<keyof typeof PROGRAMS, Bug[]> = {
  list: [
    ["crash", "throws while it paints a done item", '? "x" :', "? item.mark.text :"],
    [
      "crash",
      "fails just after Saved",
      SAVED,
      `() => { setStatus("Saved"); setTimeout(() => exit(new Error("EPERM")), 100); }`,
    ],
    ["crash", "throws in the handler of q", '"q") exit()', '"q") items.flush()'],
    ["bad exit", "quits with an error", '"q") exit()', '"q") exit(new Error("quit"))'],
    [
      "bad exit",
      "sets process.exitCode at the quit",
      '"q") exit()',
      '"q") { process.exitCode = 1; exit(); }',
    ],
    ["deadlock", "the save never settles", "save(items)", "new Promise(() => {})"],
    ["wrong text", "Down skips an item", "at + 1", "at + 2"],
    ["wrong text", "adds to the count as text", "`${done} of", "`${[done] + done} of"],
    ["wrong text", "counts the items that are left", "(item) => item.done", "(item) => !item.done"],
    [
      "unreadable text",
      "the count is green on green",
      'color: "green"',
      'color: "green", backgroundColor: "green"',
    ],
    [
      "off the spec's path",
      "shows an error before Saved",
      SAVED,
      `() => { setStatus("Error: no file"); setTimeout(${SAVED}, 100); }`,
    ],
    ["off the spec's path", "Up runs past the top", "Math.max(at - 1, 0)", "at - 1"],
  ],
  wizard: [
    ["crash", "rejects while it tidies up", TIDY, `${TIDY} throw new Error("ENOTEMPTY");`],
    [
      "crash",
      "throws before the last question",
      "const install =",
      "options.at(5).value; const install =",
    ],
    ["bad exit", "exits 1 after it has tidied up", TIDY, `${TIDY} process.exit(1);`],
    [
      "bad exit",
      "sets process.exitCode after a warning",
      "if (install) log",
      "process.exitCode = 2; if (install) log",
    ],
    ["bad exit", "a cancel exits 1", "process.exit(0)", "process.exit(1)"],
    [
      "deadlock",
      "the install never ends",
      "if (install) log",
      "await new Promise(() => {}); if (install) log",
    ],
    [
      "unusable terminal",
      "hides the cursor for the install",
      "if (install) log",
      'process.stdout.write("\\x1b[?25l"); if (install) log',
    ],
    [
      "unusable terminal",
      "a cancel stays on the alternate screen",
      '  outro("Cancelled");',
      '  process.stdout.write("\\x1b[?1049h"); outro("Cancelled");',
    ],
    [
      "unusable terminal",
      "leaves bracketed paste on",
      'intro("New project");',
      'process.stdout.write("\\x1b[?2004h"); intro("New project");',
    ],
    ["wrong text", "ignores the language", "in ${language}", "in ${options[0].value}"],
    ["wrong text", "counts 13 packages", "Installed 3", "Installed 13"],
    ["off the spec's path", "installs though told not to", "if (install) log", "log"],
  ],
  menu: [
    ["crash", "a traceback at the quit", "                return", "                unread.save()"],
    [
      "crash",
      "a fault in a C library at the quit",
      WRAPPER,
      `${WRAPPER}\nimport ctypes; ctypes.string_at(0)`,
    ],
    [
      "crash",
      "a traceback 200 ms after Up at the top",
      UP,
      "time.sleep(0.2); at = MAIL.index(None)",
    ],
    [
      "bad exit",
      "exits with the count of unread mail",
      `return\n\n\n${WRAPPER}`,
      `return len(unread)\n\n\nsys.exit(${WRAPPER})`,
    ],
    ["deadlock", "Up takes the lock twice", UP, "lock.acquire()"],
    ["deadlock", "Up at the top loops for ever", UP, "while at == 0: pass"],
    [
      "deadlock",
      "the quit takes the lock twice",
      "                return",
      "                lock.acquire()",
    ],
    [
      "unusable terminal",
      "quits without endwin",
      "                return",
      "                os._exit(0)",
    ],
    [
      "unusable terminal",
      "never turns the mouse off",
      "    curses.curs_set(0)",
      '    curses.curs_set(0); os.write(1, b"\\x1b[?1003h")',
    ],
    [
      "unusable terminal",
      "turns echo off before curses saves the settings",
      WRAPPER,
      `os.system("stty -echo"); ${WRAPPER}`,
    ],
    ["wrong text", "Up wraps round", UP, "at = (at - 1) % len(MAIL)"],
    ["unreadable text", "the count is invisible", ' unread")', ' unread", curses.A_INVIS)'],
    [
      "off the spec's path",
      "marks the wrong mail as read",
      "discard(MAIL[at])",
      "discard(MAIL[0])",
    ],
  ],
  note: [
    ["crash", "throws after its last line", END, `${END} readFileSync("backup.txt");`],
    [
      "crash",
      "a late rejection",
      END,
      `${END} setTimeout(() => Promise.reject(new Error("sync failed")), 300);`,
    ],
    [
      "crash",
      "aborts when the note is an argument",
      END,
      `${END} if (process.argv[2]) process.kill(process.pid, "SIGABRT");`,
    ],
    ["bad exit", "exits with the count", END, "process.exit(count);"],
    [
      "deadlock",
      "waits for a lock that nobody frees",
      "\nappendFileSync(",
      "\nawait new Promise(() => setInterval(() => {}, 1e6)); appendFileSync(",
    ],
    ["unusable terminal", "leaves text concealed", END, `${END} process.stdout.write("\\x1b[8m");`],
    [
      "unusable terminal",
      "leaves a progress bar's margins",
      END,
      `${END} process.stdout.write("\\x1b7\\x1b[1;23r\\x1b8");`,
    ],
    [
      "unusable terminal",
      "leaves autowrap off in a shell",
      END,
      `${END} if (process.argv[2]) process.stdout.write("\\x1b[?7l");`,
    ],
    ["wrong text", "prints undefined for the note", "Added: ${note}", "Added: ${note.text}"],
    [
      "wrong text",
      "drops a note that is an argument",
      "process.argv[2] ??",
      'process.argv[2] ? "" :',
    ],
    ["wrong text", "adds to the count as text", ".length - 1;", '.length - 1 + "1";'],
    [
      "unreadable text",
      "the count is black on black",
      "`${count} in all`",
      "`\\x1b[30;40m${count} in all\\x1b[m`",
    ],
    [
      "off the spec's path",
      "stores the note in lower case",
      "`${note}\\n`",
      "`${note.toLowerCase()}\\n`",
    ],
  ],
};
