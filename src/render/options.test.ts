import { expect, test } from "vitest";
import { cast } from "./animation.support.js";
import * as render from "./index.js";
import { snapshotOf } from "./samples.support.js";

const renderers = { ...render };
const still = snapshotOf("a");
const refusal = async (name, ...args) => {
  try {
    await renderers[name](...args);
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const NAMES = Object.keys(render);
const WITH_OPTIONS = NAMES.filter((name) => name !== "renderText");

test.each(NAMES)("%s refuses what is no screen", async (name) => {
  const halves = [{ cols: 80, lines: "a" }, { ...still, cursor: null }, { snapshots: 1 }];
  for (const given of [undefined, "a.dump", 3, {}, Promise.resolve(still), ["a"], ...halves]) {
    expect(await refusal(name, given)).toMatch(new RegExp(`^TypeError: ${name} takes a `));
  }
});

test.each(WITH_OPTIONS)("%s refuses wrong options", async (name) => {
  for (const options of [null, 2, "dark", [], new Map()]) {
    expect(await refusal(name, still, options)).toMatch(/^TypeError: .*options must be an object/);
  }
  const wrong = {
    window: "false",
    title: 1,
    font: ["a"],
    theme: 7,
    scale: "2",
    idleLimit: "1s",
    keys: 1,
    onWarning: true,
    format: "avi",
  };
  for (const [option, value] of Object.entries(wrong)) {
    expect(await refusal(name, still, { [option]: value })).toMatch(
      new RegExp(`^TypeError: .*(${option} must be|no option "${option}")`),
    );
  }
});

test("renderSvg can still be given to map", () => {
  expect([still].map(render.renderSvg)).toEqual([render.renderSvg(still)]);
});

test("keys need a recording that holds some", async () => {
  expect(await refusal("renderGif", [still], { keys: true })).toMatch(/^TypeError: .*a recording/);
  expect(await refusal("renderGif", await cast([[0, "o", "a"]]), { keys: true })).toMatch(
    /a\.cast: it holds no keys to show.*recordInput/,
  );
});
