import { describe, expect, test } from "vitest";
import { Emulator } from "../emulator/index.js";
import { ROOT, scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Session } from "../session/index.js";
import { idOf, screenWith } from "./screens.support.js";

const [COLUMNS, ROWS] = [40, 10];
const GONE = { present: false, blank: false };
const LINES = Array.from({ length: 60 }, (_, index) => `<${index + 1}> y/n\n`).join("");

/** A tracked session, with a record of its output and resizes. */
function record(command, cwd = scratchDirectory({ lines: LINES })) {
  const session = Session.open({
    ...{ command, cwd, columns: COLUMNS, rows: ROWS, track: true, deadline: 30_000 },
    environment: { HOME: scratchDirectory() },
  });
  const events = [];
  session.observe({
    output: ({ data }) => events.push(...Array.from(data, (byte) => Uint8Array.of(byte))),
    resize: ({ columns, rows }) => events.push([columns, rows]),
  });
  return { session, tracked: session.tracked, events };
}

/** The row of each label that shows once, by an untracked emulator. */
function labelsOn({ screen }) {
  const found = screen.lines.flatMap((line, row) =>
    (line.match(/<\d+>/g) ?? []).map((label) => [label, row]),
  );
  return new Map(found.filter(([label]) => found.filter(([l]) => l === label).length === 1));
}

/**
 * Replays a record byte by byte. One byte cannot repaint a label, so one that is on another row
 * afterwards has moved. Returns how many such moves there were.
 */
function replay({ events, tracked }) {
  const screen = screenWith("", COLUMNS, ROWS);
  using truth = new Emulator({ columns: COLUMNS, rows: ROWS });
  let before = { labels: new Map(), ids: new Map(), lines: [], evicted: 0 };
  let moves = 0;
  const faults = [];
  for (const event of events) {
    screen.clearDirty();
    for (const target of [screen, truth]) {
      if (Array.isArray(event)) target.resize(...event);
      else target.write(event);
    }
    const labels = labelsOn(truth);
    const ids = new Map([...labels.keys()].map((label) => [label, idOf(screen, label)]));
    const { evicted } = screen;
    for (const [label, row] of before.labels) {
      if (!labels.has(label)) continue;
      if (ids.get(label) !== before.ids.get(label)) faults.push(`${label} changed its id`);
      if (labels.get(label) === row) continue;
      moves++;
      if (evicted === before.evicted) faults.push(`${label} moved uncounted`);
    }
    const { lines } = truth.screen;
    const changed = lines.find((line, row) => line !== before.lines[row]);
    if (changed && evicted === before.evicted) {
      const { text, burstStart } = screen.textAndBurst();
      if (!text.includes(changed, burstStart)) faults.push(`${changed} is not in the burst`);
    }
    before = { labels, ids, lines, evicted };
  }
  expect(faults).toEqual([]);
  const outcome = (of) => [of.text(), of.evicted, of.repainted, of.render().anchors.rowAt(0)];
  expect(outcome(screen)).toEqual(outcome(tracked));
  return moves;
}

testWith("vim", "vim: ids follow scrolls, opened and deleted lines, and a resize", async () => {
  const recorded = record(["vim", "-u", "NONE", "-i", "NONE", "-N", "-n", "lines"]);
  const { tracked } = recorded;
  await using session = recorded.session;
  const top = (label) => session.waitFor((screen) => screen.line(0).startsWith(label));
  await session.waitFor("<9>");
  const [first, sixth] = [idOf(tracked, "<1>"), idOf(tracked, "<6>")];

  await session.press("Ctrl+e");
  await session.waitFor("<10>");
  expect([tracked.rowState(first), idOf(tracked, "<6>")]).toEqual([GONE, sixth]);
  await session.press("Ctrl+y");
  await top("<1>");
  await session.type("3Gdd");
  await session.waitFor("<10>");
  await session.type("O<99>");
  await session.press("Escape");
  await session.waitFor((screen) => screen.includes("<99>") && !screen.includes("INSERT"));
  expect(idOf(tracked, "<6>")).toBe(sixth);

  const { evicted } = tracked;
  await session.type("6G0D");
  await session.waitFor((screen) => screen.line(5) === "");
  expect(tracked.rowState(sixth)).toEqual({ present: true, blank: true });
  expect(tracked.evicted).toBe(evicted);

  await session.resize(30, 14);
  await session.waitFor("<13>");
  expect(replay(recorded)).toBeGreaterThan(20);
});

testWith("less", "less: a line that is paged away is evicted, in both directions", async () => {
  const recorded = record(["less", "lines"]);
  const { tracked } = recorded;
  await using session = recorded.session;
  await session.waitFor("<9> y/n\nlines");
  const [first, fifth, evicted] = [idOf(tracked, "<1>"), idOf(tracked, "<5>"), tracked.evicted];
  await session.type("jjj");
  await session.waitFor("<12> y/n\n:");
  expect([tracked.rowState(first), tracked.evicted - evicted]).toEqual([GONE, 3]);
  await session.type("kk");
  await session.waitFor("<2> y/n");
  expect([idOf(tracked, "<5>"), tracked.evicted - evicted]).toEqual([fifth, 5]);
  await session.type(" q");
  await session.waitForExit();
  expect(tracked.rowState(fifth)).toEqual(GONE);
  expect(replay(recorded)).toBeGreaterThan(40);
});

const INK_APP = `
  import { createElement as h, useEffect, useState } from "react";
  import { render, Static, Text, useInput } from "ink";
  function App() {
    const [log, setLog] = useState(["<1> started"]);
    const [asking, setAsking] = useState(true);
    const [ready, setReady] = useState(false);
    useInput((input) => {
      if (input === "l") setLog([...log, ...Array.from({ length: 15 }, (_, n) => "<" + (n + 2) + ">")]);
      else setAsking(!asking);
    });
    useEffect(() => setReady(true), []);
    return [
      h(Static, { key: 0, items: log }, (line) => h(Text, { key: line }, line)),
      h(Text, { key: 1 }, asking ? "Run it? y/n" : "Working"),
      h(Text, { key: 2 }, ready ? "ready" : ""),
    ];
  }
  render(h(App));
`;

test("Ink: a withdrawn question evicts nothing, and a log that scrolls does", async () => {
  const recorded = record([process.execPath, "--input-type=module", "-e", INK_APP], ROOT);
  const { tracked } = recorded;
  await using session = recorded.session;
  await session.waitFor("ready");
  const [started, question] = [idOf(tracked, "<1>"), idOf(tracked, "y/n")];
  tracked.clearDirty();
  await session.press("y");
  await session.waitFor("Working\nready");
  const { text, burstStart } = tracked.textAndBurst();
  expect(text.slice(burstStart)).toBe("Working\nready");
  expect([tracked.evicted, tracked.repainted]).toEqual([0, true]);
  expect([tracked.rowShows(question, "y/n"), idOf(tracked, "Working")]).toEqual([false, question]);

  await session.press("l");
  await session.waitFor("<16>\nWorking\nready");
  expect(tracked.rowState(started)).toEqual(GONE);
  expect(tracked.render().anchors.rowAt(0)).toBe(started);
  expect(replay(recorded)).toBeGreaterThan(40);
});

describe("session.tracked", () => {
  test("follows the app, the session and the emulator alike", async () => {
    await using session = Session.open({ columns: 10, rows: 2, scrollback: 1, track: true });
    const { tracked } = session;
    session.attach(({ stdout }) => stdout.write("a\nask"));
    await session.waitFor("ask");
    const id = idOf(tracked, "ask");
    session.emulator.write("\r\nb");
    session.emulator.resize(12, 2);
    await session.resize(14, 2);
    expect([idOf(tracked, "ask"), tracked.evicted]).toEqual([id, 3]);
    session.emulator.write("\r\nc");
    tracked.close();
    expect(tracked.text()).toBe("ask\nb\nc");
  });

  test("sends the program none of its own queries' replies", async () => {
    const replies = [];
    await using session = Session.open({ track: true });
    session.attach(({ stdin, stdout }) => {
      stdin.setRawMode(true).on("data", (data) => replies.push(String(data)));
      stdout.write("\x1b[2;4r\x1b[6n");
    });
    await session.settle();
    expect(replies).toEqual(["\x1b[1;1R"]);
  });

  test("has to be asked for", async () => {
    await using session = Session.open({});
    expect(() => session.tracked).toThrow("opened with { track: true }");
    expect(() => Session.open({ track: "yes" })).toThrow('track must be true or false, not "yes"');
  });
});
