import { expect, test } from "vitest";
import {
  Color,
  collectLines,
  cursorLineIndex,
  Emulator,
  findLineAbove,
  getLine,
  richTextToPlainText,
  Screen,
} from "../index.js";
import * as scene from "../scene/index.js";

const emulator = new Emulator();
const { screen } = emulator;
const snapshot = emulator.snapshot();

test.each([
  [() => new Emulator({ theme: { bg: "#000" } }), 'no option "bg"'],
  [() => new Emulator({ theme: ["#000"] }), "not an array"],
  [() => new Emulator({ theme: { background: 0 } }), "theme.background must be #rrggbb"],
  [() => new Emulator({ theme: { palette: new Map() } }), "not a Map"],
  [() => new Color("1", 2, 3), "must be a number"],
  [() => Color.parse(0x123), "must be #rrggbb"],
  [() => Screen.from(screen), "takes a snapshot"],
  [() => screen.line("0"), "must be a number"],
  [() => screen.cell({ row: 0, column: 0 }), "must be a number"],
  [() => screen.inspect(true), "takes an object"],
  [() => screen.inspect({ color: "yes" }), "true or false"],
  [() => cursorLineIndex(), "takes a snapshot"],
  [() => getLine(snapshot, "0"), "must be a number"],
  [() => collectLines(snapshot, 0), "must be a number"],
  [() => findLineAbove(snapshot, 0, 5, /a/), "must be a function"],
  [() => richTextToPlainText(undefined), "a string or an array"],
  [() => new scene.CompositeScene(scene.promptScene()), "must be an array"],
  [() => new scene.CompositeScene([], { onerror() {} }), 'Did you mean "onError"'],
  [() => new scene.CompositeScene([]).process(screen), "takes a snapshot"],
  [() => new scene.CompositeScene([]).encodeInput({ type: "choose", label: 1 }), "must be text"],
  [() => scene.shellScene("^%"), "must be an object"],
  [() => scene.shellScene({ promt: "^%" }), 'Did you mean "prompt"'],
  [() => scene.message(["a"]), "must be a string"],
  [() => scene.messageContaining(), "needs a text"],
  [() => scene.messageMatching("a"), "must be a RegExp"],
  [() => scene.simplifyTraceContent(Promise.resolve([])), "not a Promise"],
  [() => scene.traceScene(scene.promptScene(), snapshot), "path, or snapshots"],
  [() => scene.loadScenes("shell"), "must be an array"],
  [() => scene.loadScenes([], { command: "bash" }), "an array of strings"],
  [() => scene.loadScenes([], { mode: "live" }), '"exec" or "replay"'],
])("%s says what is wanted", async (call, message) => {
  await expect(async () => call()).rejects.toMatchObject({
    name: "TypeError",
    message: expect.stringContaining(message),
  });
});
