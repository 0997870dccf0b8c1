import { expect, test, vi } from "vitest";
import {
  CompositeScene,
  message,
  messageContaining,
  messageMatching,
  traceScene,
} from "./index.js";
import { snapshotsOf } from "./scene.support.js";

const [snapshot] = snapshotsOf(["text"]);
const said = (text) => ({ type: "message_created", content: [text] });
const changed = (state) => ({ type: "scene_state_changed", state });
const asked = { type: "question_created", question: "Go?", options: [{ label: "Yes" }] };

/** Each method gives its results in turn, and then `null`. */
function fake(name, priority, { detect = [], go = [], ...rest } = {}) {
  const inTurn = (results) => vi.fn(() => results.shift() ?? null);
  return { name, priority, state: name, detect: inTurn(detect), continue: inTurn(go), ...rest };
}

function run(scenes, count) {
  const errors = [];
  const composite = new CompositeScene(scenes, { onError: (error) => errors.push(error.message) });
  const events = Array.from({ length: count }, () => composite.process(snapshot).events);
  return { composite, events, errors };
}

test("the lowest priority detects first, and a firm result keeps others out", () => {
  const late = fake("late", 9, { detect: [[said("late")]] });
  const early = fake("early", 1, {
    detect: [[said("a")]],
    go: [{ events: [said("b")], firm: true }],
  });
  expect(run([late, early], 2).events).toEqual([[said("a"), changed("early")], [said("b")]]);
  expect(late.detect).not.toHaveBeenCalled();
});

test("a tentative result stands unless another scene detects, which discards it", () => {
  const go = ["kept", "lost"].map((text) => ({ events: [said(text)], firm: false }));
  const first = fake("first", 1, { detect: [[], [said("itself")]], go });
  const second = fake("second", 9, { detect: [null, [said("mine")]] });
  expect(run([first, second], 3).events).toEqual([
    [changed("first")],
    [said("kept")],
    [said("mine"), changed("second")],
  ]);
});

test("after a release, every scene is tried on the same snapshot", () => {
  const first = fake("first", 1, { detect: [[], [said("again")]] });
  const second = fake("second", 9, {
    detect: [[]],
    go: [{ events: [said("bye")], firm: true, done: true }],
  });
  expect(run([first, second], 4).events).toEqual([
    [changed("first")],
    [said("again")],
    [changed("second")],
    [said("bye"), changed(null)],
  ]);
});

test("a suspended scene is continued when the other releases", () => {
  const go = [
    { events: [said("lost")], firm: false },
    { events: [said("back")], firm: true },
  ];
  const outer = fake("outer", 1, { detect: [[]], go, suspend: () => [said("held")] });
  const inner = fake("inner", 9, { detect: [[said("mine")]] });
  expect(run([outer, inner], 3).events.slice(1)).toEqual([
    [said("held"), said("mine"), changed("inner")],
    [said("back"), changed("outer")],
  ]);
});

test.each([
  ["detect", () => JSON.parse("{"), /JSON/],
  ["detect", async () => [], /synchronous/],
  ["detect", () => [{ type: "mesage_created" }], /Did you mean "message_created"/],
  ["detect", () => [{ ...asked, options: ["Yes"] }], /options of question_created/],
  ["continue", () => [], /\{ events, firm \}/],
])("a scene that fails in %s is named once and dropped: %#", (method, fault, reason) => {
  const bad = { ...fake("bad", 1, { detect: [[]] }), [method]: fault };
  const good = fake("good", 9, { detect: [[said("ok")]] });
  const { events, errors } = run([bad, good], 4);
  expect(errors).toEqual([
    expect.stringContaining(`Scene "bad" failed in ${method} and was dropped`),
  ]);
  expect(errors[0]).toMatch(reason);
  expect(events.flat()).toContainEqual(said("ok"));
});

test("a question is pending, with its updates, until the state changes", () => {
  const update = { ...asked, type: "last_question_updated", selected: 0 };
  const go = [[update], [], []].map((events) => ({ events, firm: true }));
  const scene = fake("asking", 1, { detect: [[asked]], go });
  const { composite } = run([scene], 3);
  expect(composite.pending).toEqual({ ...asked, selected: 0 });
  scene.state = "idle";
  composite.process(snapshot);
  expect(composite.pending).toBeNull();
});

test("input is checked and stripped of controls before a scene sees it", () => {
  const { composite } = run(
    [fake("a", 1, { detect: [[]], encodeInput: ({ content }) => content })],
    1,
  );
  expect(composite.encodeInput({ type: "text", content: "a\x03\x1b[A\r\n\x7f\x9bé" })).toEqual([
    "a[Aé",
  ]);
  for (const bad of [
    null,
    { type: "keys" },
    { type: "select", index: -1 },
    { type: "select", index: "0" },
    { type: "text" },
  ]) {
    expect(() => composite.encodeInput(bad)).toThrow(TypeError);
  }
  expect(() => composite.encodeInput({ type: "text", content: "é".repeat(2001) })).toThrow(
    "4000 bytes",
  );
});

test("a scene that fails while encoding is dropped with its question", () => {
  const { composite, errors } = run(
    [fake("a", 1, { detect: [[asked]], encodeInput: () => [7] })],
    1,
  );
  expect(composite.encodeInput({ type: "select", index: 0 })).toBeNull();
  expect([composite.pending, errors]).toEqual([null, [expect.stringContaining("encodeInput")]]);
});

test("traceScene gives an entry for each snapshot, and throws what the scene throws", async () => {
  const scene = fake("a", 1, { detect: [null, [said("x")]], go: [{ events: [], firm: false }] });
  expect(await traceScene(scene, Array(4).fill(snapshot))).toEqual([
    { state: null, firm: false, events: [] },
    { state: "a", firm: true, events: [said("x")] },
    { state: "a", firm: false, events: [] },
    { state: null, firm: false, events: [] },
  ]);
  await expect(traceScene({ ...scene, detect: () => null.x }, [snapshot])).rejects.toThrow(
    'Scene "a"',
  );
  await expect(traceScene(() => scene, [snapshot])).rejects.toThrow("call the factory");
});

test("the message matchers accept and refuse", () => {
  const event = { type: "message_created", content: ["one two", "three"] };
  const global = messageMatching(/^t/g);
  for (const good of [
    message("one two", "three"),
    messageContaining("three", "two"),
    global,
    global,
  ]) {
    expect(event).toMatchObject(good);
    expect({ ...event, type: "last_message_updated" }).not.toMatchObject(good);
  }
  for (const bad of [
    message("one two"),
    messageContaining("two", "four"),
    messageMatching(/^two/),
  ]) {
    expect(event).not.toMatchObject(bad);
  }
});
