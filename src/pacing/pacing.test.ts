// Each case is a list of samples, played with no clock. The times expected follow from durations.ts.
import { describe, expect, test } from "vitest";
import { describeWaiting, GOALS, kindOf, UNKNOWN_LENGTH } from "./index.js";
import { every, replay } from "./replay.support.js";

const STARTS = [0, { prints: true }];
const UNSEEN = [0, { state: "unknown", unread: null }];
const ESCAPE = { kind: "escape", timersBefore: [] };
const [busy, asleep, prints] = [{ state: "busy" }, { state: "asleep" }, { prints: true }];

/** Sends an input at 10,000, with entries that count from then. Gives the time each wait took. */
async function after(input, entries, goal, { before = [], ...options } = {}) {
  const shifted = entries.map(([time, change]) => [time + 10_000, change]);
  const program = replay([STARTS, ...before, ...shifted], options);
  const taken = (await program.send(10_000, input)) - 10_000;
  return { ...program, taken, end: (await program.until(goal)) - 10_000 };
}

describe("a key", () => {
  test("is taken at the first output, and the next waits until the program sleeps", async () => {
    const entries = [
      [0, { unread: true }],
      [3, { ...busy, unread: false }],
      [8, prints],
      [40, asleep],
    ];
    expect(await after({}, entries, GOALS.ready)).toMatchObject({ taken: 8, end: 40 });
  });

  test.each([
    [5000, 2000],
    [600, 300],
  ])("with a deadline of %i waits %i ms for a busy program, once", async (deadline, wait) => {
    const program = await after({}, [[0, busy]], GOALS.ready, { deadline });
    expect(program).toMatchObject({ taken: 100, end: wait });
    await program.send(20_000);
    expect(await program.until(GOALS.ready)).toBe(20_000);
  });

  test("is waited for in full again once the program has rested", async () => {
    const entries = [
      [0, busy],
      [3000, asleep],
      [10_000, busy],
      [11_500, asleep],
    ];
    const program = await after({}, entries, GOALS.ready);
    await program.send(20_000);
    expect(await program.until(GOALS.ready)).toBe(21_500);
  });

  test("that a sleeping program does not read is typed ahead, as are the next", async () => {
    const program = await after({}, [[0, { unread: true }]], GOALS.ready);
    expect(program.end).toBe(251);
    expect(await program.send(11_000)).toBe(11_000);
  });

  test("waits for two naps of a thread that polls, as in btop", async () => {
    expect((await after({}, [[0, { pollInterval: 10 }]], GOALS.ready)).end).toBe(20);
  });

  test("keeps 2 ms from the last behind tmux", async () => {
    const before = [[0, { relay: "local" }]];
    expect((await after({}, [[0, prints]], GOALS.ready, { before })).end).toBe(2);
  });

  test("that is answered after a sleep on a socket shows a relay, until the job ends", async () => {
    const entries = [
      [30, prints],
      [5000, { job: 2, socket: false }],
    ];
    const program = await after({}, entries, GOALS.ready, { before: [[0, { socket: true }]] });
    expect([program.taken, program.pacer.watched]).toEqual([50, false]);
    await program.send(16_000);
    expect(program.pacer.watched).toBe(true);
  });

  test("is no sign of a relay after two silences, or with a throttle's timer", async () => {
    const before = [[0, { socket: true }]];
    const program = await after({}, [], GOALS.ready, { before });
    expect([program.taken, await program.send(11_000), await program.send(12_000)]).toEqual([
      200, 11_200, 12_000,
    ]);
    expect((await after({}, [[0, { timers: [33] }]], GOALS.ready, { before })).end).toBe(0);
  });
});

describe("the key after Escape", () => {
  const holds = (...timers) => timers.map(([time, length]) => [time, { timers: length }]);

  test.each([
    ["bash", [], 0],
    ["htop", holds([0, [25]], [28, []]), 28],
    ["vim --clean", holds([0, [25]], [29, [100]], [127, [4000]]), 127],
    ["Node's REPL", holds([0, [500]], [505, []]), 505],
    ["vim -u NONE", holds([0, [25]], [29, [1000]], [1030, [4000]]), 1030],
    ["a program that ticks", holds([0, [80]]), 550],
    ["one whose timers cannot be read", holds([0, null]), 550],
    ["one that answers, and waits for a second Escape", [[0, { ...prints, timers: [500] }]], 150],
  ])("waits for the timer of %s", async (_, entries, end) => {
    expect((await after(ESCAPE, entries, GOALS.ready)).end).toBe(end);
  });

  test("does not wait for a clock that ticked each second before", async () => {
    const input = { ...ESCAPE, timersBefore: [1000] };
    expect((await after(input, holds([0, [900]]), GOALS.ready)).end).toBe(0);
  });

  test("waits for a relay's timer, and then for its program's", async () => {
    const entries = [
      [0, { timers: [500] }],
      [500, { timers: [] }],
      [501, { unread: true }],
      [503, { unread: false, timers: [500] }],
      [1003, { timers: [] }],
    ];
    const before = [[0, { relay: "local", relayed: true }]];
    expect((await after(ESCAPE, entries, GOALS.ready, { before })).end).toBe(1004);
  });

  test("waits for escapeDelay in place of any timer", async () => {
    const input = { ...ESCAPE, escapeDelay: 30 };
    expect((await after(input, holds([0, [500]]), GOALS.ready)).end).toBe(30);
  });

  test.each([
    [20, 20],
    [500, 0],
  ])("in memory waits for a timer of %i ms for %i", async (length, end) => {
    const entries = holds([0, [length]], [length, []]);
    expect((await after(ESCAPE, entries, GOALS.ready, { inMemory: true })).end).toBe(end);
  });
});

describe("a program that cannot be watched", () => {
  const before = [UNSEEN];

  test("gets a second to start", async () => {
    expect(await replay([UNSEEN]).until(GOALS.ready)).toBe(1000);
    expect(await replay([UNSEEN, [300, prints]]).until(GOALS.ready)).toBe(320);
  });

  test("has taken a key after its answer and a pause", async () => {
    const entries = every(15, 60, 90, prints);
    expect((await after({}, entries, GOALS.ready, { before })).end).toBe(110);
  });

  test("gets 500 ms for a key with no answer, and then 200", async () => {
    const program = await after({}, [], GOALS.ready, { before });
    expect([program.end, await program.send(11_000)]).toEqual([500, 11_200]);
  });

  test("that floods holds up one key for 250 ms, and the next for 20", async () => {
    const program = await after({}, every(5, 0, 2000, prints), GOALS.ready, { before });
    expect([program.end, await program.send(11_000)]).toEqual([250, 11_020]);
  });

  test("that animates gets 100 ms, though a frame comes sooner", async () => {
    const entries = every(80, -795, 1000, prints);
    expect((await after({}, entries, GOALS.ready, { before })).end).toBe(105);
  });

  test.each([
    [false, 750],
    [true, 1300],
  ])("behind a relay: %s, holds Escape for %i ms", async (relayed, end) => {
    expect((await after(ESCAPE, [[0, { relayed }]], GOALS.ready, { before })).end).toBe(end);
  });

  test("is neither busy nor idle: it is idle after 400 ms of silence", async () => {
    const entries = every(100, 0, 300, prints);
    expect((await after({}, entries, GOALS.idle, { before })).end).toBe(700);
  });
});

describe.each([
  ["on a terminal", {}],
  ["in memory", { inMemory: true }],
])("a program %s has finished reacting", (_, options) => {
  const reacted = (entries, goal = GOALS.reacted) => after({}, entries, goal, options);

  test.each([
    ["at once if it sleeps with no timer", [], 0],
    ["at once if its timer is a long one", [[0, { timers: [600] }]], 0],
    [
      "when its short timer has run",
      [
        [0, { timers: [500] }],
        [500, busy],
        [530, { ...asleep, timers: [] }],
      ],
      530,
    ],
    [
      "when the timers that its timers set have run",
      [
        [0, { timers: [300] }],
        [900, { timers: [] }],
      ],
      900,
    ],
    [
      "when a timer from before, which may take up the input, has run",
      [
        [0, { olderTimers: [50] }],
        [35, { olderTimers: [] }],
      ],
      35,
    ],
    [
      "when it exits",
      [
        [0, { timers: [100] }],
        [70, { state: "exited" }],
      ],
      70,
    ],
    ["after 550 ms if a timer's length is unknown", [[0, { timers: [UNKNOWN_LENGTH] }]], 550],
    ["after 550 ms if its timers cannot be seen", [[0, { timers: null }]], 550],
  ])("%s", async (_, entries, end) => {
    expect((await reacted(entries)).end).toBe(end);
  });

  test("after 1.5 s if it ticks for ever, and from then on after 550 ms", async () => {
    const program = await reacted([[0, { timers: [80] }]]);
    expect(program.end).toBe(1500);
    expect(await program.until(GOALS.reacted)).toBe(11_500);
    await program.send(20_000);
    expect(await program.until(GOALS.reacted)).toBe(20_550);
  });

  test("after 550 ms at the close, however it ticks", async () => {
    expect((await reacted([[0, { timers: [80] }]], GOALS.reactedBriefly)).end).toBe(550);
  });

  test("after 2 s if it stays busy, and from then on after 550 ms", async () => {
    const program = await reacted([[0, busy]]);
    expect([program.end, program.outcome()]).toEqual([2000, "restless"]);
    await program.send(20_000);
    expect(await program.until(GOALS.reacted)).toBe(20_550);
  });

  test("only once it has started: it prints, or waits for a key, or the time is up", async () => {
    const goal = { ...GOALS.reacted, start: 5000 };
    const silent = [0, { reading: false }];
    const late = [
      [3000, { ...prints, timers: [200] }],
      [3200, { timers: [] }],
    ];
    const ends = [[silent, ...late], [silent, [900, { reading: true }]], [silent]].map((entries) =>
      replay(entries, options).until(goal),
    );
    expect(await Promise.all(ends)).toEqual([3200, 900, 5000]);
  });
});

describe("a program has finished reacting", () => {
  test("only once it has read the input, and the timer set then has run", async () => {
    const entries = [
      [0, { unread: true, timers: [1000] }],
      [1000, { unread: false, timers: [400] }],
      [1400, { timers: [] }],
    ];
    expect((await after({}, entries, GOALS.reacted)).end).toBe(1400);
  });

  test("unwatched, once any short timer has run and it is silent", async () => {
    const before = [UNSEEN];
    expect((await after({}, [[0, prints]], GOALS.reacted, { before })).end).toBe(700);
    const late = every(500, 0, 500, prints);
    expect((await after({}, late, GOALS.reacted, { before })).end).toBe(900);
    const animated = every(100, 0, 9000, prints);
    expect((await after({}, animated, GOALS.reacted, { before })).end).toBe(1520);
  });

  test("behind a relay, once its output has had time to come through", async () => {
    const before = [[0, { relay: "local" }]];
    expect((await after({}, [], GOALS.reacted, { before })).end).toBe(20);
  });
});

describe("a frame of a recording", () => {
  test("waits for a still screen", async () => {
    const program = await after({}, [[0, prints]], GOALS.quiet);
    expect([program.end, program.outcome()]).toEqual([50, "at rest"]);
  });

  test("gives up on an animation after 2 s of it, and waits in full once it has ended", async () => {
    const entries = [
      [0, { timers: [20] }],
      ...every(20, 0, 6000, prints),
      [6000, { timers: [] }],
      [10_000, prints],
    ];
    const program = await after({}, entries, GOALS.quiet);
    expect([program.end, program.outcome()]).toEqual([2000, "restless"]);
    await program.send(14_000);
    expect(await program.until(GOALS.quiet)).toBe(14_550);
    await program.send(20_000);
    expect([await program.until(GOALS.quiet), program.outcome()]).toEqual([20_050, "at rest"]);
  });
});

test("a limit ends a wait that only output could otherwise end", async () => {
  const program = replay([STARTS]);
  const end = await program.until({ ...GOALS.reacted, still: Infinity }, 200);
  expect([end, program.outcome()]).toEqual([200, "given up"]);
});

test("a long wait says why", async () => {
  const entries = [
    [0, { ...busy, ...prints }],
    [120, { ...asleep, timers: [300] }],
    [420, { timers: [] }],
  ];
  const { pacer } = await after({}, entries, GOALS.reacted);
  expect(describeWaiting({}, pacer.spent)).toBe(
    "Waited 300 ms for the program's short timers, and 120 ms while the program was busy.",
  );
  expect(describeWaiting({ timer: 290, busy: 100 }, pacer.spent)).toBeUndefined();
});

test.each([
  ["\x1b", "escape"],
  ["\x1b[A", "key"],
  ["\r", "key"],
  ["a", "text"],
  ["\x1b[<0;3;4M", "report"],
  ["\x1b[<0;3;4m", "release"],
  ["\x1b[M !!", "report"],
  ["\x1b[M#!!", "release"],
  ["\x1b[97;1:3u", "release"],
  ["\x1b[I", "report"],
])("%j is of the kind %s", (bytes, kind) => {
  expect(kindOf(Buffer.from(bytes), () => true)).toBe(kind);
});
