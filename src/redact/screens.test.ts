import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { slowTest } from "../programs.support.js";
import { recorded } from "../recording/dump.support.js";
import { encodeRecording } from "../recording/writer.js";
import { everythingIn, leaks, noise, redacted, TOKENS } from "./secrets.support.js";

const token = TOKENS.github();
const WIDE = { columns: 60, rows: 6, scrollback: 50 };
const redact = (steps, terminal = WIDE, options = {}) =>
  redacted(recorded(steps, terminal).bytes, options);

test("a marker takes exactly the secret's cells, and is visible whatever the secret's style", async () => {
  const { snapshots } = await redact([`日本 \x1b[8m${token}\x1b[0;32m ok`]);
  expect(snapshots[0].lines).toEqual([
    ["日本 ", { t: "[REDACTED:github-token]*****************", v: true }, { t: " ok", fg: 2 }],
  ]);
  const wide = await redact(["PASSWORD=秘密の言葉 end"]);
  expect(wide.screens).toEqual([["PASSWORD=[REDACTED] end"]]);
});

test("typing and erasing are masked from the first character, and the next command is not", async () => {
  const erase = Array(token.length).fill("\b \b");
  const { screens, redactor } = await redact(["$ ", ...token, ...erase, "git log"]);
  expect(screens.slice(0, 5).flat()).toEqual(["$", "$ *", "$ **", "$ [*]", "$ [**]"]);
  expect(screens.slice(-4).flat()).toEqual(["$ **", "$ *", "$", "$ git log"]);
  expect(redactor.findings).toEqual([{ reason: "github-token", place: "row 0 at 40000 ms" }]);
});

test("text that shares a letter's place with a secret before or after it is kept", async () => {
  const { screens } = await redact(["$ git status", `\r$ ${token}`, "\r\x1b[K$ grep x"]);
  expect([screens[0], screens[2]]).toEqual([["$ git status"], ["$ grep x"]]);
});

test("a secret that is named only later is masked where it was typed", async () => {
  const secret = noise(12);
  const { screens } = await redact(["> ", ...secret, `\r\nTOKEN=${secret}`]);
  expect([screens[2], screens.at(-1)]).toEqual([
    ["> **"],
    ["> [REDACTED:s]", "TOKEN=[REDACTED:s]"],
  ]);
});

const FRAMES_ONLY = { ...WIDE, columns: 24, framesOnly: true };
const rowsOf = (width) => token.match(new RegExp(`.{1,${width}}`, "g"));

test.each([
  ["wrapped by the program", [rowsOf(24).join("\r\n")]],
  [
    "wrapped in a box",
    [
      rowsOf(14)
        .map((row) => `│ ${row.padEnd(14)} │`)
        .join("\r\n"),
    ],
  ],
  [
    "scrolling sideways",
    [...token].map((_, n) => `\r> ${token.slice(Math.max(0, n - 15), n + 1)}`),
  ],
  ["reflowed", [token, { columns: 7, rows: 3 }, { columns: 33, rows: 9 }]],
  [
    "under the alternate screen",
    [token.slice(0, 9), "\x1b[?1049hhi", "\x1b[?1049l", token.slice(9)],
  ],
])("with frames alone, a token %s is masked", async (_, steps) => {
  const { recording } = await redact(steps, FRAMES_ONLY);
  expect(leaks(everythingIn(recording).replace(/[│ ]/g, ""), token)).toEqual([]);
});

test("a private key is masked as it scrolls through a pager, its short last line too", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const lines = privateKey.export({ type: "pkcs1", format: "pem" }).trim().split("\n");
  const steps = ["\x1b[?1049h", ...lines.map((line) => `${line}\r\n`), "$ done"];
  const { recording, screens } = await redact(steps, { ...FRAMES_ONLY, columns: 80 });
  expect(leaks(everythingIn(recording), lines.slice(1, -1).join(""))).toEqual([]);
  expect(screens.at(-1).slice(-3)).toEqual([
    expect.stringMatching(/^\[[R*]/),
    lines.at(-1),
    "$ done",
  ]);
});

test("the header, titles, links and markers are masked, and no bytes or input are kept", async () => {
  const secrets = Array.from({ length: 8 }, (_, seed) => TOKENS.github(seed + 10));
  const [plain, typed] = [noise(14, "argument"), noise(14, "input")];
  const { entries } = recorded(
    [
      `\x1b]2;${secrets[0]}\x07\x1b]8;;https://a.test/?x=${secrets[1].replace("_", "%5F")}\x07link\x1b]8;;\x07 ${plain} ${typed}`,
    ],
    WIDE,
  );
  const header = {
    ...WIDE,
    title: secrets[2],
    command: ["run", secrets[3], "--password", plain],
    environment: { TERM: "xterm", API_KEY: "abc", OTHER: secrets[4] },
  };
  const bytes = encodeRecording(header, [
    ...entries,
    { type: "input", time: 1, data: Buffer.from(`TOKEN=${typed}\r`) },
    { type: "marker", time: 2, label: secrets[5], data: { [secrets[6]]: [secrets[7]] } },
    { type: "exit", time: 3, code: 4, signal: null },
  ]);
  const { recording, output, snapshots } = await redacted(bytes);
  const all = everythingIn(recording) + output;
  expect([...secrets, plain, typed].flatMap((secret) => leaks(all, secret))).toEqual([]);
  expect(recording.header).toMatchObject({
    redacted: true,
    command: ["run", "[REDACTED:github-token]", "--password", "[REDACTED:secret]"],
    environment: { TERM: "xterm", API_KEY: "[REDACTED:secret]" },
  });
  expect(snapshots[0].lines[0][0]).toEqual({
    t: "link",
    link: "https://a.test/?x=[REDACTED:github-token]",
  });
  expect([...recording.entries()].map(({ type }) => type)).toEqual(["frame", "marker", "exit"]);
});

test("the input that a trace's steps repeat is dropped", async () => {
  const call = 'type("open sesame")';
  const error = `Timed out\n\nLast input:\n${call}`;
  const steps = [
    [
      call,
      { kind: "action", duration: 1, location: "a.ts:3", code: `s.${call}`, sent: "open sesame" },
    ],
    ['toShow("in")', { kind: "assertion", duration: 2, code: 'toShow("in")', error }],
  ];
  const markers = steps.map(([label, step]) => ({
    type: "marker",
    time: 0,
    label,
    data: { step },
  }));
  const { recording } = await redacted(encodeRecording(WIDE, markers));
  expect(recording.markers().map(({ label, data }) => [label, data.step])).toEqual([
    ["[REDACTED:input]", { kind: "action", duration: 1, location: "a.ts:3" }],
    ['toShow("in")', { ...steps[1][1], error: "Timed out" }],
  ]);
});

slowTest("a redacted recording has nothing left to find, however narrow its markers", async () => {
  const steps = [..."TOKEN=abcdefghijklmnopqrstuvwxyz a://b:cdefghijklmnop@h /home/user/x"];
  for (const columns of [7, 30]) {
    const first = await redact(steps, { ...WIDE, columns }, { homes: ["/home/user"] });
    expect(first.redactor.findings.map(({ reason }) => reason)).toEqual([
      "secret",
      "password",
      "home",
    ]);
    const second = await redacted(first.output, { homes: ["/home/user"] });
    expect(second.redactor.findings).toEqual([]);
    expect(second.output).toEqual(first.output);
  }
});

test("the screens between marked frames are kept, and masked", async () => {
  const steps = [...token, "\r\x1b[K", "done"];
  const { entries } = recorded(steps, WIDE);
  const last = { ...entries.at(-1), index: 0 };
  const unmarked = [...entries.filter(({ type }) => type === "output"), last];
  const { recording } = await redacted(encodeRecording({ ...WIDE, startedAt: 0 }, unmarked));
  const screens = [...recording.screens()].map(({ lines }) => JSON.stringify(lines));
  expect(screens.length).toBeGreaterThan(token.length);
  expect(leaks(screens.join(""), token)).toEqual([]);
  expect([...recording.snapshots()].map(({ lines }) => lines)).toEqual([["done"]]);
});
