import { expect, test } from "vitest";
import { Session } from "../../../index.js";
import { testWith } from "../../../programs.support.js";
import { screenOf } from "../screens.support.js";

const CREW = [
  ["name", "home town", "age"],
  ["Ada Byron", "", "36"],
  ["山田 花子", "東京", "7"],
];

function printedBy(command, read) {
  return Session.open(
    { command, columns: 200, environment: { LC_ALL: "C.UTF-8" } },
    async (session) => {
      await session.waitForExit();
      return read(session);
    },
  );
}

for (const mode of ["box", "table", "markdown", "list"]) {
  testWith("sqlite3", `sqlite's ${mode} mode`, async () => {
    const query = `select 'Ada Byron' name, '' "home town", 36 age union all select '山田 花子', '東京', 7`;
    const command = [
      "sqlite3",
      "-init",
      "/dev/null",
      "-batch",
      "-header",
      `-${mode}`,
      ":memory:",
      query,
    ];
    expect(await printedBy(command, (session) => session.getByText("Ada").table())).toEqual(CREW);
  });
}

testWith("ps", "ps", async () => {
  const command = ["sh", "-c", "exec ps -o pid,ppid,tty,time,args -p $$"];
  await printedBy(command, (session) => {
    expect(session.region({}).table()).toEqual([
      [
        "PID",
        "PPID",
        expect.stringMatching(/^TTY?$/),
        "TIME",
        expect.stringMatching(/^COMMAND|ARGS$/),
      ],
      [
        String(session.pid),
        String(process.pid),
        expect.any(String),
        expect.stringContaining(":"),
        `ps -o pid,ppid,tty,time,args -p ${session.pid}`,
      ],
    ]);
  });
});

test.each([
  [
    "psql",
    [
      "db=# select * from crew;",
      "   name    | home town | age",
      "-----------+-----------+-----",
      " Ada Byron |           |  36",
      " 山田 花子 | 東京      |   7",
      "(2 rows)",
    ],
    CREW,
  ],
  [
    "underlined headings",
    [
      "name       home town  age",
      "---------  ---------  ---",
      "Ada Byron             36",
      "山田 花子  東京       7",
    ],
    CREW,
  ],
  [
    "spaces, between two prompts",
    [
      "$ crew ls",
      "name        home town   age",
      "Ada Byron               36",
      "山田 花子   東京        7",
      "\x1b[?25h$ ",
    ],
    CREW,
  ],
  [
    "docker ps",
    [
      "CONTAINER ID   IMAGE   CREATED       STATUS       PORTS    NAMES",
      "4c01db0b339c   nginx   2 hours ago   Up 2 hours            web",
      "d7886598dbe2   redis   3 weeks ago   Up 9 days    80/tcp   cache",
    ],
    [
      ["CONTAINER ID", "IMAGE", "CREATED", "STATUS", "PORTS", "NAMES"],
      ["4c01db0b339c", "nginx", "2 hours ago", "Up 2 hours", "", "web"],
      ["d7886598dbe2", "redis", "3 weeks ago", "Up 9 days", "80/tcp", "cache"],
    ],
  ],
  [
    "df",
    [
      "Filesystem      Size  Used Avail Use% Mounted on",
      "/dev/sda1       252G   14G  228G   6% /",
      "tmpfs            12G     0   12G   0% /dev/shm",
    ],
    [
      ["Filesystem", "Size", "Used", "Avail", "Use%", "Mounted on"],
      ["/dev/sda1", "252G", "14G", "228G", "6%", "/"],
      ["tmpfs", "12G", "0", "12G", "0%", "/dev/shm"],
    ],
  ],
  [
    "a number that outgrew its column",
    [
      "USER   PID   VSZ TTY  COMMAND",
      "root     1  2480 ?    init",
      "ada    812 11834520 ?  node a.js",
      "ada    900  7712 p/0  sh -c x",
      "ada    901  7712 p/0  ps",
    ],
    [
      ["USER", "PID", "VSZ", "TTY", "COMMAND"],
      ["root", "1", "2480", "?", "init"],
      ["ada", "812", "11834520", "?", "node a.js"],
      ["ada", "900", "7712", "p/0", "sh -c x"],
      ["ada", "901", "7712", "p/0", "ps"],
    ],
  ],
  [
    "a first column with no heading",
    ["        total   used", "Mem:      240     12", "Swap:       0      0"],
    [
      ["", "total", "used"],
      ["Mem:", "240", "12"],
      ["Swap:", "0", "0"],
    ],
  ],
  [
    "cells that wrap between rules",
    [
      "┏━━━┳━━━━━━┓",
      "┃ n ┃ note ┃",
      "┡━━━╇━━━━━━┩",
      "│ 1 │ a|b  │",
      "│   │ more │",
      "├───┼──────┤",
      "│ - │ -    │",
      "└───┴──────┘",
    ],
    [
      ["n", "note"],
      ["1", "a|b more"],
      ["-", "-"],
    ],
  ],
  ["a header alone", ["NAME     READY   LAST SEEN"], [["NAME", "READY", "LAST SEEN"]]],
])("%s", (_, lines, cells) => {
  expect(screenOf(lines).region({}).table()).toEqual(cells);
});

test("text picks the table that holds it, and a place with none says so", () => {
  const screen = screenOf(["a   b", "1   2", "3   4", "", "c   d", "5   6", "", "done"]);
  expect(screen.getByText("6").table()).toEqual([
    ["c", "d"],
    ["5", "6"],
  ]);
  expect(() => screen.getByText("done").table()).toThrow("holds no table");
});
